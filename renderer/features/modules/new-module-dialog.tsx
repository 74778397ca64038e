import type { ReactElement } from 'react';
import { builtInBricks } from '../../../shared/export/terraform/brick';
import { createModule, folderFor, type ModulePlan } from '../../../shared/modules/design/create';
import type { Module } from '../../../shared/modules/tree/module';
import { folderOf } from '../../../shared/support/paths';
import { capitalised } from '../../../shared/support/words';
import { choicesOf, Dropdown } from '../../components/choices';
import { FormRow } from '../../components/field';
import { FormDialog, TextRow, useTexts } from '../../components/form-dialog';
import { commit } from '../../store/edit/modules';
import { selectModule } from '../../store/views/module-view';

interface Props {
  readonly role: ModulePlan['role'];
  /** The module that was in the editor, whose family and folder a new one most likely shares. */
  readonly sibling: Module | undefined;
  readonly onClose: () => void;
}

export function NewModuleDialog({ role, sibling, onClose }: Props): ReactElement {
  const [, provider = 'azurerm', family = ''] =
    /^terraform-([^-]+)-([^-]+)-[^-]+-./.exec(sibling?.name ?? '') ?? [];
  const [texts, bind] = useTexts({
    provider,
    family,
    category: role === 'wrapper' ? 'wrapper' : '',
    purpose: '',
    summary: '',
    parent: sibling && sibling.folder !== '.' && family ? folderOf(sibling.folder) : 'modules',
    from: '',
  });
  const bricks = builtInBricks();
  const plan: ModulePlan = { ...texts, role, from: bricks.find(({ name }) => name === texts.from) };
  const starts = choicesOf(
    ['', ...bricks.map(({ name }) => name)],
    (name) =>
      name.replace(/^terraform-(\w+)-patchwindow-(.*)/, 'A copy of the built-in $2 Brick ($1)') ||
      'An empty module',
  );
  const create = (): void => {
    commit(createModule(plan));
    selectModule(folderFor(plan), role === 'brick' ? 'Resources' : 'Bricks');
  };
  return (
    <FormDialog title={`New ${capitalised(role)}`} action="Create" onClose={onClose} submit={create}>
      <p className="hint">The module is named terraform-provider-family-category-purpose.</p>
      <TextRow label="Provider" {...bind('provider')} suggestions={['azurerm', 'azapi', 'azuread']} />
      <TextRow label="Family" {...bind('family')} placeholder="Your team or product, as one word" />
      <TextRow label="Category" {...bind('category')} placeholder="One word, such as network or compute" />
      <TextRow
        label="Purpose"
        {...bind('purpose')}
        placeholder="For example, linux-vm"
        hint="What the module creates. The names of its variables begin with this."
      />
      <TextRow label="Summary" {...bind('summary')} placeholder="One sentence for the README" />
      <TextRow
        label="In folder"
        {...bind('parent')}
        hint={<code className="wrapping">{folderFor(plan)}</code>}
      />
      {role === 'brick' && (
        <FormRow label="Start from">
          <Dropdown label="Start from" choices={starts} {...bind('from')} />
        </FormRow>
      )}
    </FormDialog>
  );
}
