import { computed } from '@preact/signals';
import { shownStatus } from '../../../src/run/summary';
import { t } from '../../messaging/i18n';
import { run } from './conversation';

/** For screen readers. Questions and failures are alerts of their own. */
export const statusAnnouncement = computed((): string => (run.value ? t(`status_${shownStatus(run.value)}`) : ''));
