import browser from 'webextension-polyfill';
import { fail, messageOf } from '../../src/result';
import type { ControlInput, ControlReply, ControlType } from './control';
import { t } from './i18n';

export async function sendControl<Type extends ControlType>(
  type: Type,
  fields: ControlInput<Type>,
): Promise<ControlReply<Type>> {
  try {
    return await browser.runtime.sendMessage({ ...fields, type });
  } catch (error) {
    return fail(t('error_unexpected', { detail: messageOf(error) }));
  }
}
