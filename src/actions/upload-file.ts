import { toBase64 } from '../base64';
import { mediaType } from '../data/encodings';
import { z } from '../zod';
import { byIndex, defineAction, index, reportEffects } from './action';
import { noSuchFile } from './file-reports';

export const uploadFile = defineAction({
  name: 'upload_file',
  description: 'To a file input, button or drop zone.',
  params: z.object({ index, name: z.string() }),
  effect: 'changes',
  gesture: 'upload',
  repeatable: true,
  label: 'upload',
  step: { label: 'routine_step_upload', needsTarget: true, usesFiles: 'named' },
  refs: byIndex,
  operation: ({ name }, { target }) => target && { kind: 'upload', target, fileName: name },
  async run({ index, name }, { browser, files, checkedInput, signal }) {
    const file = await files.read(name);
    if (!file) return noSuchFile(files);
    const base64 = toBase64(new Uint8Array(await file.arrayBuffer()));
    return reportEffects(browser.uploadFile(index, { name: checkedInput, type: mediaType(file), base64 }, signal));
  },
});
