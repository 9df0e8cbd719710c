import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { cachePath } from '../../../scripts/setup/cache';
import { connectionFrom } from '../../../scripts/start/environment';
import { isObject, mapValues, parseJson } from '../../../src/llm/json';
import { z } from '../../../src/zod';
import { type Upstream, upstreamOf } from '../meter';
import { AGENTS, type AgentName } from './agents';
import { withoutTool } from './emulate-tools';
import { TASKS } from './tasks';

export const HELP = `Usage: npm run bench:model [-- options]

Plays MiniWoB++ episodes with Tabhand and with page-agent, on the endpoint that OPENAI_BASE_URL,
OPENAI_API_KEY and OPENAI_MODEL name. Run it again to go on where it stopped.

  --steps N           The most replies an episode may take (default: 3)
  --minutes N         Start no episode after this long; 0 only prints the table
  --body JSON         Fields to add to every request, such as {"max_tokens":256}
  --emulate-tools     For a model without tool calls: put each agent's tool in the system
                      message, and have the server enforce its schema
  --tasks A,B         Other tasks, for tuning
  --agent NAME        Play only tabhand or page-agent
  --results FILE      Where episodes are kept (default: in .cache, by model and options)
  --extension FOLDER  Load this built extension instead of building`;

export interface Options {
  upstream: Upstream;
  model: string;
  steps: number;
  minutes: number;
  tasks: string[];
  agents: AgentName[];
  results: string;
  extension?: string;
}

const agentNames = Object.keys(AGENTS) as AgentName[];
const argumentsSchema = z.object({
  steps: z.coerce.number().int().min(1).default(3),
  minutes: z.coerce.number().min(0).optional(),
  body: z.string().default('{}'),
  'emulate-tools': z.boolean().default(false),
  tasks: z.string().optional(),
  agent: z.enum(agentNames).optional(),
  results: z.string().optional(),
  extension: z.string().optional(),
});

export function parseOptions(args: string[], env: NodeJS.ProcessEnv): Options {
  const kinds = mapValues(
    argumentsSchema.shape,
    (_, name) => ({ type: name === 'emulate-tools' ? 'boolean' : 'string' }) as const,
  );
  const { values } = parseArgs({ args, options: kinds });
  const parsed = argumentsSchema.safeParse(values);
  if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
  const {
    steps,
    minutes = Number.POSITIVE_INFINITY,
    body,
    agent,
    extension,
    'emulate-tools': emulatesTools,
  } = parsed.data;
  const fields = parseJson(body);
  if (!isObject(fields)) throw new Error('--body takes a JSON object.');

  const connection = connectionFrom(env);
  if (!connection?.model) throw new Error('Set OPENAI_BASE_URL or OPENAI_API_KEY, and OPENAI_MODEL.');

  const tasks = parsed.data.tasks?.split(',') ?? TASKS;
  const setting = createHash('sha256')
    .update(JSON.stringify([steps, fields, emulatesTools, tasks]))
    .digest('hex')
    .slice(0, 8);
  return {
    upstream: {
      ...upstreamOf(connection),
      rewrite: (request) => ({ ...(emulatesTools ? withoutTool(request) : request), ...fields }),
      finishesCancelled: true,
    },
    model: connection.model,
    steps,
    minutes,
    tasks,
    agents: agent ? [agent] : agentNames,
    results:
      parsed.data.results ?? cachePath('bench', `${connection.model.replace(/[^\w.-]+/g, '_')}-${setting}.jsonl`),
    extension,
  };
}
