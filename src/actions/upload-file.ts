import { toBase64 } from '../base64';
import { failure } from '../result';
import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';

export const uploadFile = defineAction({
  name: 'upload_file',
  description: 'Give a listed file to a file input, button or drop zone.',
  params: z.object({ index, name: z.string() }),
  effect: 'changes',
  gesture: 'upload',
  repeatable: true,
  label: 'upload',
  step: { label: 'routine_step_upload', needsTarget: true },
  refs: byIndex,
  operation: ({ name }, { target }) => target && { kind: 'upload', target, fileName: name },
  async run({ index, name }, { browser, files, signal }) {
    const file = await files.read(name);
    if (!file)
      return failure(
        'not_found',
        files.names.length
          ? `There is no such file. The files are: ${files.names.join(', ')}.`
          : 'No file is attached to this task. Ask the user to attach one.',
      );
    const base64 = toBase64(new Uint8Array(await file.arrayBuffer()));
    return reportEffects(browser.uploadFile(index, { name: file.name, type: file.type, base64 }, signal));
  },
});
