import { Button, Menu, MenuItem, MenuList, MenuPopover, MenuTrigger } from '@fluentui/react-components';
import { Add16Regular } from '@fluentui/react-icons';
import { memo, useState, type ReactElement } from 'react';
import { worstFirst } from '../../../shared/diagnostics/finding';
import type { ModulePlan } from '../../../shared/modules/design/create';
import type { Module } from '../../../shared/modules/tree/module';
import type { ModuleTree, Role } from '../../../shared/modules/tree/tree';
import { folderOf } from '../../../shared/support/paths';
import { capitalised } from '../../../shared/support/words';
import { SearchBox } from '../../components/search-box';
import { SeverityIcon } from '../../components/severity-icon';
import { VirtualList } from '../../components/virtual-list';
import { useModuleFindings } from '../../store/checks/lint';
import { selectModule } from '../../store/views/module-view';
import { roleChoices } from './roles';

const Item = memo(function Item({
  module: { folder, name },
  role,
  isSelected,
}: {
  readonly module: Module;
  readonly role: Role;
  readonly isSelected: boolean;
}): ReactElement {
  const [worst] = worstFirst(useModuleFindings(folder));
  // Names differ at their ends, which is what a narrow list would cut off.
  const [, provider, rest = name] = /^terraform-([^-]+)-[^-]+-([^-]+-.+)$/.exec(name) ?? [];
  const facts = [capitalised(role), provider, folderOf(folder) !== '.' && folderOf(folder)].filter(Boolean);
  return (
    <button
      type="button"
      className="list-item schedule-item"
      title={folder === '.' ? name : folder}
      aria-current={isSelected}
      onClick={() => selectModule(folder)}
    >
      <span className="schedule-name">{rest}</span>
      {worst && <SeverityIcon severity={worst.severity} />}
      <span className="muted small schedule-next cut">{facts.join(' · ')}</span>
    </button>
  );
});

interface Props {
  readonly tree: ModuleTree;
  readonly selected: Module | undefined;
  readonly onCreate: (role: ModulePlan['role']) => void;
}

export function ModuleList({ tree, selected, onCreate }: Props): ReactElement {
  const [search, setSearch] = useState('');
  const words = search.toLowerCase().split(/\s+/);
  const shown = tree.modules.filter(({ folder, name }) =>
    words.every((word) => `${folder} ${name}`.toLowerCase().includes(word)),
  );
  return (
    <section className="schedule-list" aria-label="Modules">
      <SearchBox label="Search modules" value={search} onChange={setSearch} />
      {search && shown.length === 0 && <p className="hint">No module matches your search.</p>}
      <VirtualList
        label="Modules"
        items={shown}
        rowHeight={50}
        show={(module) => (
          <Item module={module} role={tree.roleOf(module)} isSelected={module === selected} />
        )}
        current={selected && shown.indexOf(selected)}
        hasArrowKeys
      />
      <Menu>
        <MenuTrigger>
          <Button icon={<Add16Regular />}>New module</Button>
        </MenuTrigger>
        <MenuPopover>
          <MenuList>
            {roleChoices.map(({ role, title, summary }) => (
              <MenuItem key={role} subText={summary} onClick={() => onCreate(role)}>
                {title}
              </MenuItem>
            ))}
          </MenuList>
        </MenuPopover>
      </Menu>
    </section>
  );
}
