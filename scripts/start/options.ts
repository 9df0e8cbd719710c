import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Settings } from '../../src/agent/settings';
import { type PromptProfile, promptProfileSchema } from '../../src/llm/endpoint';
import { APPROVAL_MODES } from '../../src/policy/policy';
import { messageOf } from '../../src/result';
import { DEFAULT_MODEL } from '../local-model/model-file';

export const EXIT = { success: 0, taskFailed: 1, cannotStart: 2, needsPerson: 3, interrupted: 130 };

export const HELP = `Usage: npm start [-- options]

Builds Tabhand and opens it in a browser of its own, beside a practice site.
With no display, it runs a sample task instead.

  --task TEXT        Run this task, print its steps and its answer, and exit
  --url ADDRESS      Start on this page instead of the practice site
  --model NAME       With an endpoint, one of its models. Without, a local model: a .gguf
                     file, or a Hugging Face repository as owner/name[:quantisation]
                     (default: ${DEFAULT_MODEL})
  --local            Use a local model even though an endpoint is set
  --prompt PROFILE   full, or compact for a small model (default: compact for a local
                     model under 3.5 billion parameters)
  --headless         Show no window
  --approvals WHEN   When the task asks before acting: risky (default), writes, always or never
  --max-steps N      End the task after N steps (default: 100)
  --profile FOLDER   Keep logins and settings here (default: .cache/profile, and for
                     a task a temporary one)
  --extension FOLDER Load this built extension instead of building
  --help             Print this text

Name an endpoint with OPENAI_API_KEY, OPENAI_BASE_URL (or OPENAI_API_BASE) and
OPENAI_MODEL, exported or in .env. With none, a local model is downloaded once.

Exit codes: 0 done, 1 the task failed, 2 could not start, 3 needed a person, 130 Ctrl+C`;

export const SAMPLE_TASK = 'Search the shop for "desk lamp" and tell me its price.';

export interface Options {
  help: boolean;
  /** Absent when the browser is only opened. */
  task?: string;
  url?: string;
  model?: string;
  local: boolean;
  prompt?: PromptProfile;
  headless: boolean;
  /** For this task only. */
  settings: Partial<Pick<Settings, 'approvals' | 'maxSteps'>>;
  profile?: string;
  extension?: string;
}

const text = { type: 'string' } as const;
const flag = { type: 'boolean', default: false } as const;
const ARGUMENTS = {
  task: text,
  url: text,
  model: text,
  prompt: text,
  approvals: text,
  'max-steps': text,
  profile: text,
  extension: text,
  local: flag,
  headless: flag,
  help: { ...flag, short: 'h' },
} as const;

export function parseOptions(args: string[], env: NodeJS.ProcessEnv, platform: NodeJS.Platform): Options {
  try {
    // Without the `--`, npm keeps the option for itself and passes it on as a variable.
    const swallowed = ['task', 'url', 'model'].find((name) => env[`npm_config_${name}`]);
    // PowerShell takes the `--` for itself unless npm is called as npm.cmd.
    const npm = platform === 'win32' ? 'npm.cmd' : 'npm';
    if (swallowed) throw new Error(`Put -- before the options: ${npm} start -- --${swallowed} …`);
    return optionsFrom(args, env, platform);
  } catch (error) {
    throw new Error(`${messageOf(error)}\nnpm start -- --help lists the options.`);
  }
}

function optionsFrom(args: string[], env: NodeJS.ProcessEnv, platform: NodeJS.Platform): Options {
  const { values, positionals } = parseArgs({ args, options: ARGUMENTS, allowPositionals: true });
  if (positionals.length > 0) throw new Error(`"${positionals[0]}" belongs to no option. Write a task as --task "…".`);
  const empty = Object.entries(values).find(([, value]) => typeof value === 'string' && !value.trim());
  if (empty) throw new Error(`--${empty[0]} is empty.`);

  const hasDisplay = platform === 'darwin' || platform === 'win32' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
  const headless = values.headless || !hasDisplay;
  if (headless && values.url && !values.task) throw new Error('With no window, --url needs a --task.');
  const task = values.task ?? (headless ? SAMPLE_TASK : undefined);
  const settings = taskSettings(values.approvals, values['max-steps']);
  if (!task && Object.keys(settings).length > 0) {
    throw new Error('--approvals and --max-steps go with --task. The side panel has its own settings.');
  }
  const prompt = promptProfileSchema.optional().safeParse(values.prompt);
  if (!prompt.success) throw new Error(`--prompt takes full or compact, not "${values.prompt}".`);
  const folder = (path?: string): string | undefined => path && resolve(env.INIT_CWD ?? '', path);
  return {
    help: values.help,
    task,
    url: values.url && webAddress(values.url.trim()),
    model: values.model,
    local: values.local || Boolean(values.model?.endsWith('.gguf')),
    prompt: prompt.data,
    headless,
    settings,
    profile: folder(values.profile),
    extension: folder(values.extension),
  };
}

function taskSettings(approvals?: string, maxSteps?: string): Options['settings'] {
  const mode = APPROVAL_MODES.find((known) => known === approvals);
  if (approvals !== undefined && !mode) {
    throw new Error(`--approvals takes writes, risky, always or never, not "${approvals}".`);
  }
  if (maxSteps && !/^[1-9]\d{0,5}$/.test(maxSteps)) {
    throw new Error(`--max-steps takes a whole number from 1 to 999999, not "${maxSteps}".`);
  }
  return { ...(mode && { approvals: mode }), ...(maxSteps && { maxSteps: Number(maxSteps) }) };
}

/** Takes an address as people type it into a browser, with or without its scheme. */
function webAddress(typed: string): string {
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d)/i.test(typed);
  const scheme = /^(localhost|[\d.]+|\[.+\])(:|\/|$)/.test(typed) ? 'http' : 'https';
  const address = hasScheme ? typed : `${scheme}://${typed}`;
  if (/^[./]/.test(typed) || !/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new Error(`--url takes an http or https address, not "${typed}".`);
  }
  return new URL(address).href;
}
