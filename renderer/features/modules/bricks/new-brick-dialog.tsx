import type { ReactElement } from 'react';
import { pinnedCall } from '../../../../shared/modules/design/calls';
import { namesOf, unusedName } from '../../../../shared/modules/design/code';
import { addBrick } from '../../../../shared/modules/design/wrapper';
import { secretsOf } from '../../../../shared/modules/lint/secret-tracing';
import { readAddress, remoteNameOf } from '../../../../shared/modules/tree/address';
import { named } from '../../../../shared/modules/tree/module';
import { purposeOf, toSnakeCase } from '../../../../shared/modules/tree/principles';
import { routeBetween } from '../../../../shared/support/paths';
import { Dropdown } from '../../../components/choices';
import { FormRow } from '../../../components/field';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { commit } from '../../../store/edit/modules';
import { fetchModule } from '../../../store/terraform/fetched';
import { openNew } from '../../../store/views/module-view';
import { useWorkingCopy } from '../../../store/workspace/working-copy';
import type { TabProps } from '../props';

// No folder has this name.
const remote = '/';

export function NewBrickDialog({
  tree,
  module,
  onClose,
}: TabProps & { readonly onClose: () => void }): ReactElement {
  const callers = new Set([module, ...tree.above(module)]);
  const candidates = tree.modules.filter((each) => !callers.has(each) && tree.roleOf(each) !== 'deployment');
  const called = new Set(module.calls.map((call) => tree.calleeOf(call)));
  const [texts, bind] = useTexts({
    brick: (candidates.find((each) => !called.has(each)) ?? candidates[0])?.folder ?? remote,
    address: '',
    tag: '',
    label: '',
  });
  const local = candidates.find(({ folder }) => folder === texts.brick);
  const purpose = local?.purpose ?? purposeOf(remoteNameOf(readAddress(texts.address.trim(), null, '.')), []);
  const proposed = unusedName(purpose, namesOf(module.calls));
  const label = texts.label.trim() || proposed;
  const add = async (): Promise<void> => {
    const plan = local
      ? { source: routeBetween(module.folder, local.folder), version: undefined }
      : pinnedCall(texts.address, texts.tag);
    if (!local) await fetchModule(plan.source, plan.version);
    const fetched = useWorkingCopy.getState().tree;
    commit(
      addBrick(
        module.folder,
        { ...plan, label },
        (brick, output) => secretsOf(fetched, brick, output).length > 0,
      ),
    );
    openNew(module.folder, ({ calls }) => named(calls, label));
  };
  const choices = [
    ...candidates.map(({ folder, name }) => ({ value: folder, label: folder === '.' ? name : folder })),
    { value: remote, label: 'A version from Git or a Terraform registry' },
  ];
  return (
    <FormDialog title="Add a Brick" action="Add" onClose={onClose} submit={add}>
      <FormRow label="Brick">
        <Dropdown label="Brick" choices={choices} {...bind('brick')} />
      </FormRow>
      {!local && (
        <>
          <TextRow
            label="Address"
            {...bind('address')}
            placeholder="https://git.example.com/terraform-azurerm-acme-network-vnet.git"
            hint="Terraform downloads the module to a temporary folder, so that its variables can be read."
          />
          <TextRow label="Tag" {...bind('tag')} placeholder="v1.2.0" />
        </>
      )}
      <TextRow
        label="Label"
        {...bind('label')}
        placeholder={proposed}
        hint={
          local && called.has(local)
            ? `This Brick is already used here, so the new call gets its own variables, which begin with ${toSnakeCase(label)}_.`
            : `The name of the module block, as in module.${label}.`
        }
      />
    </FormDialog>
  );
}
