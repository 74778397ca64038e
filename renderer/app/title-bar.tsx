import { Button, Menu, MenuItemRadio, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { ArrowRedo20Regular, ArrowUndo20Regular, DarkTheme20Regular } from '@fluentui/react-icons';
import { useEffect, type ReactElement } from 'react';
import { theme } from '../../shared/api/operations';
import { capitalised } from '../../shared/support/words';
import { IconButton } from '../components/icon-button';
import { hasUnsavedChanges } from '../store/derived';
import { useDocument } from '../store/document';
import { setTheme } from '../store/session';
import { useUi } from '../store/ui';
import { commands, withShortcut } from './commands';
import logo from './logo.svg';

function ThemeMenu(): ReactElement {
  const chosen = useUi(({ session }) => session?.theme ?? 'system');
  return (
    <Menu checkedValues={{ theme: [chosen] }}>
      <MenuTrigger>
        <Button appearance="subtle" aria-label="Theme" title="Theme" icon={<DarkTheme20Regular />} />
      </MenuTrigger>
      <MenuPopover>
        <MenuList>
          {theme.options.map((name) => (
            <MenuItemRadio key={name} name="theme" value={name} onClick={() => setTheme(name)}>
              {capitalised(name)}
            </MenuItemRadio>
          ))}
        </MenuList>
      </MenuPopover>
    </Menu>
  );
}

export function TitleBar(): ReactElement {
  const folder = useUi(({ session }) => session?.folder);
  const unsaved = useDocument(hasUnsavedChanges);
  const hasProject = useDocument(({ file }) => file !== null);
  const canUndo = useDocument(({ past }) => past.length > 0);
  const canRedo = useDocument(({ future }) => future.length > 0);
  useEffect(() => {
    document.title = folder ? `${unsaved ? '● ' : ''}${folder.name} – Patchwindow` : 'Patchwindow';
  }, [folder, unsaved]);

  return (
    <header className="title-bar">
      <img src={logo} alt="" width={22} height={22} />
      <h1 title={folder?.path}>{folder?.name ?? 'Patchwindow'}</h1>
      {unsaved && <span className="unsaved-mark">● Unsaved changes</span>}
      <span className="spacer" />
      {(hasProject || canRedo || canUndo) && (
        <>
          <IconButton
            label={withShortcut('Undo', 'undo')}
            icon={<ArrowUndo20Regular />}
            disabled={!canUndo}
            onClick={commands.undo}
          />
          <IconButton
            label={withShortcut('Redo', 'redo')}
            icon={<ArrowRedo20Regular />}
            disabled={!canRedo}
            onClick={commands.redo}
          />
        </>
      )}
      <ThemeMenu />
      {hasProject && (
        <>
          <Button disabled={!unsaved} title={withShortcut('Save', 'save')} onClick={commands.save}>
            Save
          </Button>
          <Button
            appearance="primary"
            title={withShortcut('Export', 'show-export')}
            onClick={commands['show-export']}
          >
            Export…
          </Button>
        </>
      )}
    </header>
  );
}
