import { z } from 'zod';

export interface Cell {
  type: string;
  source: string;
  /** What running it printed or returned, as text. */
  output?: string;
}

/** The notebook format stores text whole or as a list of lines. */
const Text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(''))]);

const Output = z.object({
  text: Text.optional(),
  data: z.object({ 'text/plain': Text.optional() }).optional(),
  ename: z.string().optional(),
});

const Notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: Text, outputs: z.array(Output).optional() })),
});

/** Nothing if the text is not a notebook. */
export function parseNotebook(json: string): Cell[] | undefined {
  try {
    return Notebook.parse(JSON.parse(json)).cells.map(({ cell_type, source, outputs }) => ({
      type: cell_type,
      source,
      output: outputs?.map(({ text, data, ename }) => text ?? data?.['text/plain'] ?? ename).join(''),
    }));
  } catch {
    return undefined;
  }
}

export function notebookJson(cells: Cell[]): string {
  let runs = 0;
  return JSON.stringify({
    cells: cells.map(({ type, source, output }, at) => ({
      id: `cell-${at + 1}`,
      cell_type: type,
      metadata: {},
      source,
      ...(type === 'code' && {
        execution_count: ++runs,
        outputs: output ? [{ output_type: 'stream', name: 'stdout', text: output }] : [],
      }),
    })),
    metadata: { kernelspec: { name: 'python3', display_name: 'Python 3 (ipykernel)', language: 'python' } },
    nbformat: 4,
    nbformat_minor: 5,
  });
}
