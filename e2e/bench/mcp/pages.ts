import { adminer, DATABASE_PATH } from '../apps/adapters/adminer';
import { gitea } from '../apps/adapters/gitea';
import { jupyterlab } from '../apps/adapters/jupyterlab';
import { mediawiki } from '../apps/adapters/mediawiki';
import { roundcube } from '../apps/adapters/roundcube';
import { wordpress } from '../apps/adapters/wordpress';
import type { App } from '../apps/app';
import { SHIPPING } from '../apps/lists/catalog';

export interface BenchPage {
  name: string;
  path: string;
  /** The start of a harmless control's name. */
  click: string;
  /** Shown once the click has had its effect, and not before. */
  leadsTo: RegExp;
}

export const PAGES: [App, BenchPage[]][] = [
  [
    gitea,
    [
      { name: 'Gitea, a repository', path: SHIPPING, click: 'Issues ', leadsTo: /New Issue/ },
      { name: 'Gitea, issues', path: `${SHIPPING}/issues`, click: 'Milestones', leadsTo: /New Milestone/ },
    ],
  ],
  [
    wordpress,
    [
      { name: 'WordPress, dashboard', path: '/wp-admin/', click: 'Posts', leadsTo: /Search Posts/ },
      { name: 'WordPress, posts', path: '/wp-admin/edit.php', click: 'Pages', leadsTo: /Search Pages|No pages found/ },
    ],
  ],
  [
    mediawiki,
    [
      { name: 'MediaWiki, main page', path: '/index.php', click: 'View history', leadsTo: /Revision history/ },
      {
        name: 'MediaWiki, all pages',
        path: '/index.php?title=Special:AllPages',
        click: 'Special pages',
        leadsTo: /Maintenance reports/,
      },
    ],
  ],
  [
    adminer,
    [
      { name: 'Adminer, tables', path: DATABASE_PATH, click: 'SQL command', leadsTo: /Execute/ },
      {
        name: 'Adminer, rows',
        path: `${DATABASE_PATH}&select=orders`,
        click: 'Show structure',
        leadsTo: /Alter indexes/,
      },
    ],
  ],
  [roundcube, [{ name: 'Roundcube, inbox', path: '/?_task=mail', click: 'Settings', leadsTo: /Identities/ }]],
  [jupyterlab, [{ name: 'JupyterLab, launcher', path: '/lab?reset', click: 'Help', leadsTo: /About JupyterLab/ }]],
];
