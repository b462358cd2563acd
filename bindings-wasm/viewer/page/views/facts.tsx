import { Layers } from "lucide-preact";
import type { JSX } from "preact";
import type { Fact } from "../../../js/index.js";
import { rowsOf } from "../../place.js";
import type { Story as Told } from "../../scene.js";
import { useViewer } from "../context.js";
import { count, valueText } from "../wording.js";
import { Empty, More, Pane, Refusal, Row, Split, useLink } from "./parts.js";
import { momentOf, Plane, shadesOf } from "./plane.js";

export function Facts(): JSX.Element {
  const { scene, whole } = useViewer();
  const { place, keys = [], facts, fact } = scene;
  if (!facts?.answer) return <Refusal failure={facts?.failure} />;
  if (whole.extent.keys.length === 0) {
    return (
      <Empty title="This journal has no facts" icon={<Layers />}>
        <p>
          A fact is a value with two clocks: when it was so, and when that was known. Record one
          with <code>entry fact set</code>.
        </p>
      </Empty>
    );
  }

  const { facts: holding, omitted } = facts.answer;
  const held = new Set(holding.map(({ key }) => key));
  // A filter looks up only the keys of its page.
  const asked = place.q.trim() ? keys.slice(0, rowsOf(place)) : keys;
  const others = omitted ? [] : asked.filter((key) => !held.has(key));
  const row = (key: string, value?: Fact): JSX.Element => (
    <Row key={key} to={{ key }} id={key} on={key === fact?.key}>
      <span class="line pair">
        <code>{key}</code>
        {value?.contested && <span class="tag alarm">contested</span>}
        {value && <b>{valueText(value.value)}</b>}
      </span>
    </Row>
  );
  const side = (
    <>
      <h2 class="summary" aria-live="polite">
        {place.q.trim() ? count(keys.length, "key") : count(holding.length + omitted, "fact")}
        <small>{place.q.trim() ? `with “${place.q.trim()}”` : "at this moment"}</small>
      </h2>
      <div class="scroll" key={place.q}>
        <ol>{holding.map((value) => row(value.key, value))}</ol>
        {others.length > 0 && <h3 class="group">No value at this moment</h3>}
        <ol class="absent">{others.slice(0, rowsOf(place)).map((key) => row(key))}</ol>
        <More omitted={omitted || keys.length - asked.length || others.length - rowsOf(place)} />
      </div>
    </>
  );
  return (
    <Split list={side} unchosen={{ key: "" }}>
      {fact ? <Story fact={fact} /> : <Empty title="Choose a fact" icon={<Layers />} />}
    </Split>
  );
}

function Story({ fact }: { fact: Told }): JSX.Element {
  const { zone } = useViewer();
  const link = useLink();
  const { key, value, known, ever, retraction } = fact;
  if (!value.answer || !known.answer || !ever.answer) {
    return <Refusal failure={value.failure ?? known.failure ?? ever.failure} />;
  }
  const current = value.answer.facts[0];
  const record = current ?? retraction;
  const isCurrent = (version: Fact): boolean =>
    version.id === current?.id &&
    version.known_from === current.known_from &&
    version.valid_from === current.valid_from;
  const shadeOf = shadesOf(ever.answer.facts);
  return (
    <Pane>
      <article class="story">
        <code>{key}</code>
        <h2 class={current ? "value" : "value absent"}>
          {current ? valueText(current.value) : "No value at this moment"}
        </h2>
        <p class="about">
          {current && <span>Valid {zone.range(current.valid_from, current.valid_to)}</span>}
          {current && <span>Recorded {zone.moment(current.recorded_at)}</span>}
          {retraction && <span>Retracted {zone.moment(retraction.recorded_at)}</span>}
          {record?.agent && <span>by {record.agent}</span>}
          {record?.source && <span>Source: {record.source}</span>}
        </p>
        {current?.rivals.map((rival) => (
          <p class="notice" key={rival.id}>
            Contested: {rival.agent ?? "another writer"} recorded{" "}
            <b>{rival.value === null ? "no value" : valueText(rival.value)}</b> on{" "}
            {zone.moment(rival.recorded_at)}, and neither saw the other.
          </p>
        ))}
        {ever.answer.facts.length > 0 && (
          <Plane versions={ever.answer.facts} moment={value.answer} isCurrent={isCurrent} />
        )}
        {ever.answer.omitted > 0 && (
          <p class="notice">{count(ever.answer.omitted, "earlier version")} left out.</p>
        )}
        <table hidden={known.answer.facts.length === 0}>
          <caption>Versions known at this moment</caption>
          <thead>
            <tr>
              <th>Value</th>
              <th>Valid</th>
              <th>Believed</th>
              <th>Source</th>
            </tr>
          </thead>
          <tbody>
            {known.answer.facts.toReversed().map((version) => (
              <tr key={version.known_from + version.valid_from} aria-current={isCurrent(version)}>
                <td>
                  <a class={shadeOf(version)} href={link(momentOf(version))}>
                    {valueText(version.value)}
                  </a>
                </td>
                <td data-label="Valid">{zone.range(version.valid_from, version.valid_to)}</td>
                <td data-label="Believed">{zone.range(version.known_from, version.known_to)}</td>
                <td data-label="Source">
                  {[version.source, version.agent].filter(Boolean).join(" · ")}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </article>
    </Pane>
  );
}
