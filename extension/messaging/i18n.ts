import browser from 'webextension-polyfill';
import { fillSlots, type MessageKey, type MessageParams, type Notice } from '../../src/notice';

export function t(key: MessageKey, params?: MessageParams): string {
  return fillSlots(browser.i18n.getMessage(key) || key, params);
}

export function word({ code, params }: Notice): string {
  return t(code, params);
}
