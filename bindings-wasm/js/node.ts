// Node cannot fetch a file, so it reads the module from the disk.

import { readFileSync } from "node:fs";
import { load } from "./load.js";

export * from "./index.js";

void load(readFileSync(new URL("./entry.wasm", import.meta.url)));
