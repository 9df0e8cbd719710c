import { adminer, DATABASE_PATH } from '../apps/adapters/adminer';
import { gitea } from '../apps/adapters/gitea';
import { jupyterlab } from '../apps/adapters/jupyterlab';
import { mediawiki } from '../apps/adapters/mediawiki';
import { roundcube } from '../apps/adapters/roundcube';
import { wordpress } from '../apps/adapters/wordpress';
import type { App } from '../apps/app';
import { SHIPPING } from '../apps/lists/catalog';

export interface Click {
  /** The start of a harmless control's name. */
  on: string;
  /** Shown once the click has had its effect, and not before. */
  leadsTo: RegExp;
}

export interface BenchPage {
  name: string;
  path: string;
  /** Shown once an app that draws itself late has done so. */
  ready?: RegExp;
  /** A menu, a panel or a checkbox. */
  within: Click;
  /** A link that loads another page. */
  away?: Click;
}

const tick = (on: string): Click => ({ on, leadsTo: /\[checked\]|<input[^>]* checked/ });

export const PAGES: [App, BenchPage[]][] = [
  [
    gitea,
    [
      {
        name: 'Gitea, a repository',
        path: SHIPPING,
        within: { on: 'Create…', leadsTo: /New Repository/ },
        away: { on: 'Issues ', leadsTo: /New Issue/ },
      },
      {
        name: 'Gitea, issues',
        path: `${SHIPPING}/issues`,
        within: tick('Check/Uncheck all items'),
        away: { on: 'Labels', leadsTo: /New Label/ },
      },
    ],
  ],
  [
    wordpress,
    [
      {
        name: 'WordPress, dashboard',
        path: '/wp-admin/',
        within: { on: 'Screen Options', leadsTo: /Screen elements/ },
        away: { on: 'Posts', leadsTo: /Search Posts/ },
      },
      {
        name: 'WordPress, posts',
        path: '/wp-admin/edit.php',
        within: tick('Select All'),
        away: { on: 'Pages', leadsTo: /Search Pages|No pages found/ },
      },
    ],
  ],
  [
    mediawiki,
    [
      {
        name: 'MediaWiki, main page',
        path: '/index.php',
        within: { on: 'More', leadsTo: /\bMove\b/ },
        away: { on: 'View history', leadsTo: /Revision history/ },
      },
      {
        name: 'MediaWiki, all pages',
        path: '/index.php?title=Special:AllPages',
        within: tick('Hide redirects'),
        away: { on: 'Special pages', leadsTo: /Maintenance reports/ },
      },
    ],
  ],
  [
    adminer,
    [
      {
        name: 'Adminer, tables',
        path: DATABASE_PATH,
        within: tick('customers'),
        away: { on: 'SQL command', leadsTo: /Execute/ },
      },
      {
        name: 'Adminer, rows',
        path: `${DATABASE_PATH}&select=orders`,
        within: { on: 'Search', leadsTo: /\(anywhere\)/ },
        away: { on: 'Show structure', leadsTo: /Alter indexes/ },
      },
    ],
  ],
  [
    roundcube,
    [
      {
        name: 'Roundcube, inbox',
        path: '/?_task=mail',
        within: { on: 'About', leadsTo: /\bClose\b/ },
        away: { on: 'Settings', leadsTo: /Identities/ },
      },
    ],
  ],
  [
    jupyterlab,
    [
      {
        name: 'JupyterLab, launcher',
        path: '/lab?reset',
        ready: /Python 3/,
        within: { on: 'Help', leadsTo: /About JupyterLab/ },
      },
    ],
  ],
];
