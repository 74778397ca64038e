import { Button, Menu, MenuItemRadio, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import {
  ArrowRedo20Regular,
  ArrowUndo20Regular,
  DarkTheme20Regular,
  Search20Regular,
} from '@fluentui/react-icons';
import { useEffect, type ReactElement } from 'react';
import { theme } from '../../shared/api/operations';
import { capitalised } from '../../shared/support/words';
import { IconButton } from '../components/icon-button';
import { Palette } from '../features/palette/palette';
import { useUnsaved } from '../store/disk/unsaved';
import { useCanRedo, useCanUndo } from '../store/edit/undo';
import { setTheme } from '../store/session';
import { useUi } from '../store/ui';
import { usePalette } from '../store/views/palette';
import { useSelectedCode } from '../store/workspace/code-schedules';
import { useWorkingCopy } from '../store/workspace/working-copy';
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
  const pending = useUnsaved();
  const unsaved = pending.project || pending.modules > 0;
  const hasProject = useWorkingCopy(({ file }) => file !== null);
  const isCodeSelected = useSelectedCode() !== undefined;
  const inCode = useUi(({ view }) => view === 'modules') || isCodeSelected;
  const { isOpen: isPaletteOpen } = usePalette();
  const canUndo = useCanUndo();
  const canRedo = useCanRedo();
  useEffect(() => {
    document.title = folder ? `${unsaved ? '● ' : ''}${folder.name} – Patchwindow` : 'Patchwindow';
  }, [folder, unsaved]);

  return (
    <header className="title-bar">
      <img src={logo} alt="" width={22} height={22} />
      <h1 title={folder?.path}>{folder?.name ?? 'Patchwindow'}</h1>
      {unsaved && <span className="unsaved-mark">● Unsaved changes</span>}
      <span className="spacer" />
      {(hasProject || inCode || canRedo || canUndo) && (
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
      <IconButton
        label={withShortcut('Command palette', 'show-palette')}
        icon={<Search20Regular />}
        onClick={commands['show-palette']}
      />
      <ThemeMenu />
      {isPaletteOpen && <Palette />}
      {(hasProject || inCode || unsaved) && (
        <Button
          appearance={hasProject ? 'secondary' : 'primary'}
          disabled={!unsaved}
          title={withShortcut('Save', 'save')}
          onClick={commands.save}
        >
          {pending.modules > 0 ? 'Save…' : 'Save'}
        </Button>
      )}
      {hasProject && (
        <Button
          appearance="primary"
          title={withShortcut('Export', 'show-export')}
          onClick={commands['show-export']}
        >
          Export…
        </Button>
      )}
    </header>
  );
}
