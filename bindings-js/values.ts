/** RFC 3339 in UTC. It stays text because a `Date` would drop its microseconds. */
export type Instant = string;

/** A day of the calendar, as `2026-07-13`. */
export type Day = string;

/** A `Date`, or text such as `2026-07-13`, RFC 3339, `yesterday`, `3d` or `iteration-7`. */
export type When = Date | string;

/** Any JSON. An integer that a `number` cannot hold exactly is a `bigint`. */
export type Json = null | boolean | number | bigint | string | Json[] | { [key: string]: Json };
