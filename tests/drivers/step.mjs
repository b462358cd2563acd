export const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** Makes a step's call as a user of the Node or WASM package would write it. */
export async function answer({ EntryError, parseJson }, journal, step) {
  const request = parseJson(step.request);
  const positional = step.positional.map((name) => request[name]);
  const options = Object.entries(request)
    .filter(([name]) => !step.positional.includes(name))
    .map(([name, value]) => [camelCase(name), value]);
  try {
    return await journal[camelCase(step.call)](...positional, Object.fromEntries(options));
  } catch (error) {
    if (!(error instanceof EntryError)) throw error;
    return { error: { code: error.code, message: error.message, hint: error.hint } };
  }
}
