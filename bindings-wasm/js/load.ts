import instantiate from "../bindgen/entry.js";

export type ModuleSource = string | URL | Response | BufferSource | WebAssembly.Module;

let loading: Promise<unknown> | undefined;

/**
 * Loads the WebAssembly module, once. `Journal.open` fetches `entry.wasm` from beside this script,
 * so call this first only if the module lies elsewhere or you hold its bytes.
 */
export async function load(source?: ModuleSource): Promise<void> {
  loading ??= instantiate({ module_or_path: source ?? new URL("./entry.wasm", import.meta.url) });
  try {
    await loading;
  } catch (failure) {
    loading = undefined;
    throw failure;
  }
}
