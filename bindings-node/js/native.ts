import { existsSync } from "node:fs";
import { join } from "node:path";

export interface Frozen {
  call(operation: string, request: string): Promise<string>;
  readonly takenAt: string;
}

export interface Engine {
  call(operation: string, request: string): Promise<string>;
  readonly root: string;
  snapshot(): Promise<Frozen>;
}

interface Addon {
  Engine: new (folder: string, bare: boolean) => Engine;
  runCommand(commandLine: string[]): number;
}

const platform = `${process.platform}-${process.arch}`;
const file = join(__dirname, "..", "..", "native", `${platform}.node`);
if (!existsSync(file)) {
  throw new Error(
    `this copy of entry-journal has no build for ${platform}; install it from git, which builds one`,
  );
}

export const addon: Addon = require(file);
