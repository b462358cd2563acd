#!/usr/bin/env node
import { addon } from "./native.js";

process.exitCode = addon.runCommand(process.argv.slice(1));
