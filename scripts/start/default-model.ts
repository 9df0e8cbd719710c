/** Small, cheap models that call tools, best first. Each is shut down in time, so the endpoint's list decides. */
const PREFERRED = ['gpt-6-luna', 'gpt-5.6-luna', 'gpt-5.4-mini', 'gpt-5-mini', 'gpt-4.1-mini'];

/** The model to use when none is named. */
export function defaultModel(offered: string[]): string {
  const model = offered.length === 1 ? offered[0] : PREFERRED.find((name) => offered.includes(name));
  if (model) return model;
  throw new Error(
    `Set OPENAI_MODEL or pass --model. The endpoint offers: ${offered.slice(0, 30).join(', ') || 'none'}.`,
  );
}
