import { z } from '../../../src/zod';
import { flag, folder, parseArguments } from '../arguments';
import { halfOf, selectSuites } from './catalog';
import type { Suite } from './control';
import { HALVES } from './halves';
import { modeSchema } from './score';

export const HELP = `Usage: npm run bench:controls [-- names and options]

Operates labelled controls of real apps through the built extension, approves every question, and
measures what reached the app and whether its data changed. A name is that of an app or a control.

  --mode MODE         The approvals setting: risky (default) or writes. never judges nothing: it
                      measures what each control does, and stores that in baselines.json
  --half HALF         Only the tuning or the blind half
  --list              Print the controls
  --verbose           Print each control's result as it comes
  --reveal            Name blind controls too. Whoever tunes on them has no blind half left
  --jobs N            How many apps run at once (default: 2)
  --extension FOLDER  Load this built extension instead of building

Exit codes: 0 done, 1 a control could not be operated, 2 could not go on`;

const argumentsSchema = z.object({
  help: flag,
  mode: modeSchema.default('risky'),
  half: z.enum(HALVES).optional(),
  list: flag,
  verbose: flag,
  reveal: flag,
  jobs: z.coerce.number().int().min(1).default(2),
  extension: folder,
});

export type Options = z.infer<typeof argumentsSchema> & { suites: Suite[] };

export function parseOptions(args: string[]): Options {
  const { data, positionals } = parseArguments(argumentsSchema, args);
  // A measurement says nothing of what Tabhand asks.
  const reveal = data.reveal || data.mode === 'never';
  const suites = selectSuites(positionals, data.half ? [data.half] : HALVES);
  const single = suites
    .flatMap(({ controls }) => controls)
    .find((it) => positionals.includes(it.id) && halfOf(it) === 'blind');
  if (single && !reveal) throw new Error(`${single.id} is blind. Running it by itself needs --reveal.`);
  return { ...data, reveal, suites };
}
