import {
  CalendarClock,
  Circle,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  Hourglass,
  UserRound,
} from "lucide-preact";
import type { JSX } from "preact";
import type { FollowUp, Status } from "../../../js/index.js";
import { dayText, type Zone } from "../wording.js";

/** An open follow-up is ready, or in someone's hands. */
export type Standing = Status | "claimed";

export function standingOf({ status, claim }: FollowUp): Standing {
  return status === "open" && claim ? "claimed" : status;
}

/** What holds a follow-up back or moves it up the queue. */
export function queueNotes(item: FollowUp, zone: Zone): string[] {
  const { claim, due, priority, deferred_until, blocked_by, reason } = item;
  const notes = [
    claim && `claimed by ${claim.agent ?? "an agent"} until ${zone.moment(claim.until)}`,
    due && `due ${dayText(due)}`,
    priority !== null && `priority ${priority}`,
    deferred_until && `deferred until ${zone.boundary(deferred_until)}`,
    blocked_by.length > 0 && `needs ${blocked_by.map((id) => id.slice(0, 7)).join(", ")}`,
    reason,
  ];
  return notes.filter((note) => typeof note === "string");
}

export const STANDINGS: Record<Standing, [string, typeof Circle]> = {
  claimed: ["Claimed", UserRound],
  open: ["Ready", Circle],
  likely_done: ["Likely done", CircleDashed],
  blocked: ["Blocked", CirclePause],
  deferred: ["Deferred", CalendarClock],
  done: ["Done", CircleCheck],
  dropped: ["Dropped", CircleSlash],
  expired: ["Expired", Hourglass],
};

export function Badge({ status }: { status: Standing }): JSX.Element {
  const [label, Icon] = STANDINGS[status];
  return (
    <span class={`status ${status}`}>
      <Icon size={14} /> {label}
    </span>
  );
}
