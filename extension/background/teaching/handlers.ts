import type { ControlHandlers } from '../../messaging/control';
import type { teachSchemas } from '../../messaging/teach-control';
import { saveDemonstration } from './save';
import { discardRecording, inTurn, startRecording, stopRecording, teachingState } from './teaching';

export const teachHandlers: Pick<ControlHandlers, keyof typeof teachSchemas> = {
  'teach.start': ({ tabId }) => inTurn(() => startRecording(tabId).then(teachingState)),
  'teach.stop': () => inTurn(() => stopRecording().then(teachingState)),
  'teach.save': (fields) =>
    inTurn(async () => {
      const saved = await saveDemonstration((await stopRecording()).demonstration, fields);
      await discardRecording();
      return saved;
    }),
  'teach.discard': () => inTurn(discardRecording),
  'teach.get': async () => teachingState(),
};
