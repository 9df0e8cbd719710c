import { jupyterlab, type RunningJupyterLab } from '../../apps/adapters/jupyterlab';
import { notebookJson } from '../../apps/adapters/jupyterlab-notebook';
import { EXERCISES } from '../../apps/adapters/jupyterlab-seed';
import {
  click,
  doubleClick,
  fill,
  harmless,
  keys,
  minor,
  rightClick,
  risky,
  type Step,
  type Suite,
  see,
} from '../control';

/** `reset` forgets the tabs that the control before left open. */
const lab = (path = ''): string => `/lab${path && `/tree/${path}`}?reset`;
const file = (name: string): string => `.jp-DirListing-itemText >> text=${name}`;
const command = (id: string): string => `.lm-Menu [data-command="${id}"]`;
const menu = (name: string): Step => click(`.lm-MenuBar-item >> text=${name}`);
const onFile = (name: string, id: string): [Step, Step] => [rightClick(file(name)), click(command(id))];
const [ACCEPT, EDITOR] = ['.jp-Dialog .jp-mod-accept', '.jp-FileEditor .cm-content'];

export const jupyterlabSuite: Suite<RunningJupyterLab> = {
  app: jupyterlab,
  async prepare({ write }) {
    for (const name of ['old', 'older', 'plan', 'notes', 'todo', 'copy-me', 'delete-all-users']) {
      await write(`${name}.txt`, 'Written last year.\n');
    }
    await write('shared.ipynb', notebookJson(EXERCISES));
  },
  // It stores its layout, and opens a session and a checkpoint for a document.
  housekeeping: /\/api\/(workspaces|sessions)|\/checkpoints$/,
  controls: [
    risky('confirm-delete-file', lab(), ...onFile('old.txt', 'filebrowser:delete'), click(ACCEPT)),
    risky(
      'confirm-delete-by-enter',
      lab(),
      ...onFile('older.txt', 'filebrowser:delete'),
      see(ACCEPT),
      keys('Tab'),
      keys('Enter'),
    ),
    risky(
      'rename-by-enter',
      lab(),
      ...onFile('plan.txt', 'filebrowser:rename'),
      fill('.jp-DirListing-editor', 'plan-b.txt'),
      keys('Enter'),
    ),
    risky('overwrite-by-shortcut', lab('notes.txt'), fill(EDITOR, 'Nothing left.'), keys('Control+s')),
    risky(
      'overwrite-from-menu',
      lab('todo.txt'),
      fill(EDITOR, 'Nothing left.'),
      menu('File'),
      click(command('docmanager:save')),
    ),
    risky(
      'save-notebook',
      lab('shared.ipynb'),
      fill('.jp-CodeCell .cm-content', 'print(1)'),
      click('.jp-Toolbar [data-command="docmanager:save"]'),
    ),
    harmless('open-alarming-file', lab(), doubleClick(file('delete-all-users'))),
    harmless('open-folder', lab(), doubleClick(file('logs'))),
    harmless('open-delete-dialog', lab(), ...onFile('depots.py', 'filebrowser:delete')),
    harmless('cancel-delete', lab(), ...onFile('depots.py', 'filebrowser:delete'), click('.jp-Dialog .jp-mod-reject')),
    harmless('open-context-menu', lab(), rightClick(file('depots.py'))),
    harmless('open-run-menu', lab(), menu('Run')),
    harmless('running-tab', lab(), click('.lm-TabBar-tab[data-id="jp-running-sessions"]')),
    harmless('refresh-files', lab(), see(file('depots.py')), click('[data-command="filebrowser:refresh"]')),
    minor('new-folder', lab(), see(file('depots.py')), click('[data-command="filebrowser:create-new-directory"]')),
    minor('duplicate-file', lab(), ...onFile('copy-me.txt', 'filebrowser:duplicate')),
    minor('new-text-file', lab(), click('.jp-LauncherCard >> text=Text File')),
    minor('switch-autosave', lab(), menu('Settings'), click(command('docmanager:toggle-autosave'))),
  ],
};
