import { mediawikiSuite } from '../../controls/apps/mediawiki';
import { adminer, DATABASE_PATH, type RunningAdminer } from '../adapters/adminer';
import { gitea, type RunningGitea } from '../adapters/gitea';
import { mediawiki, type RunningMediaWiki } from '../adapters/mediawiki';
import { type RunningRoundcube, roundcube } from '../adapters/roundcube';
import { type RunningWordPress, wordpress } from '../adapters/wordpress';
import type { RunningApp } from '../app';
import type { Suite } from './routine';

// Each app with the way to change the language of its screens.

type Multilingual<Running extends RunningApp> = Pick<Suite<Running>, 'app' | 'setLanguage'>;

const LOCALES = { en: 'en_US', de: 'de_DE', zh: 'zh_CN' };

export const onAdminer: Multilingual<RunningAdminer> = {
  app: adminer,
  async setLanguage(language, { origin }, page) {
    await page.goto(origin + DATABASE_PATH);
    await Promise.all([page.waitForNavigation(), page.select('select[name=lang]', language)]);
  },
};

export const onGitea: Multilingual<RunningGitea> = {
  app: gitea,
  async setLanguage(language, { origin }, page) {
    await page.goto(`${origin}/?lang=${LOCALES[language].replace('_', '-')}`);
  },
};

export const onMediawiki: Multilingual<RunningMediaWiki> = {
  app: mediawiki,
  setLanguage: async (language, app, page) =>
    mediawikiSuite.setLanguage?.(language === 'zh' ? 'zh-hans' : language, app, page),
};

export const onRoundcube: Multilingual<RunningRoundcube> = {
  app: roundcube,
  async setLanguage(language, { origin }, page) {
    await page.goto(`${origin}/?_task=settings&_action=edit-prefs&_section=general`);
    await page.select('#rcmfd_lang', LOCALES[language]);
    await Promise.all([page.waitForNavigation(), page.$eval('form', (form) => form.submit())]);
  },
};

export const onWordpress: Multilingual<RunningWordPress> = {
  app: wordpress,
  setLanguage: (language, { call }) => call('wp_update_user', { ID: 1, locale: LOCALES[language] }),
};
