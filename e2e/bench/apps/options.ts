import { settingsSchema } from '../../../src/agent/settings';
import { promptProfileSchema } from '../../../src/llm/endpoint';
import { z } from '../../../src/zod';
import { flag, folder, parseArguments } from '../arguments';
import { selectTasks } from './catalog';
import type { Task } from './task';

export const HELP = `Usage: npm run bench:apps [-- names and options]

Plays tasks on real apps, which it installs and runs on this computer, with the endpoint that
OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL name. Run it again to go on where it stopped.
A name is that of a task, an app or a kind; held-out or tuning keeps only those tasks.
The app "practice" is the practice shop, whose simple tasks are played only when named.

  --list              Print the tasks
  --agent NAME        tabhand (default) or browser-use
  --model NAME        Another of the endpoint's models; with --local, a local model
  --local             Run a local model, as npm start does
  --prompt PROFILE    Tabhand's prompt: full or compact
  --approvals WHEN    When Tabhand asks: risky (default), writes, always or never. Every answer is yes
  --calls N           The most model calls that a task may take (default: 40)
  --again             Play tasks that have a result already
  --results FOLDER    Where results and transcripts are kept (default: in .cache, by model and options)
  --extension FOLDER  Load this built extension instead of building
  --scripted          Play the scripted solvers, with no model
  --lists             Collect the apps' lists by example, with no model, and check every cell
  --routines          Record and save routines, and replay each with other values and no model. The endpoint
                      writes the programs; with --scripted its kept replies do, and with neither the save is literal
  --blind             With --routines: play the blind third instead of the others
  --only A,B          The same as giving these names
  --show              Print the transcript of each task that goes wrong
  --check-judges      Play no agent, test the judges on the apps, and record that for npm test

Exit codes: 0 done, 1 a solver or a judge did not do as expected, 2 could not go on`;

const argumentsSchema = z.object({
  help: flag,
  list: flag,
  agent: z.enum(['tabhand', 'browser-use']).default('tabhand'),
  model: z.string().min(1).optional(),
  local: flag,
  prompt: promptProfileSchema.optional(),
  approvals: settingsSchema.shape.approvals,
  calls: z.coerce.number().int().min(1).default(40),
  again: flag,
  results: folder,
  extension: folder,
  scripted: flag,
  lists: flag,
  routines: flag,
  blind: flag,
  only: z.string().min(1).optional(),
  show: flag,
  'check-judges': flag,
});

export type Options = z.infer<typeof argumentsSchema> & { tasks: Task[]; names: string[] };

export function parseOptions(args: string[]): Options {
  const { data, positionals } = parseArguments(argumentsSchema, args);
  if (data.scripted && (data.agent !== 'tabhand' || data.prompt === 'compact')) {
    throw new Error("The scripted solvers read Tabhand's full prompt, and no other.");
  }
  if (data.blind && !data.routines) throw new Error('--blind needs --routines.');
  const names = [...positionals, ...(data.only?.split(',') ?? [])];
  return { ...data, names, tasks: data.lists || data.routines ? [] : selectTasks(names) };
}
