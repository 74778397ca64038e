import { useMemo, useState, type ReactElement } from 'react';
import { setIn } from '../../../../shared/modules/design/blocks';
import { addCall, addValuesFile, setInput } from '../../../../shared/modules/design/calls';
import { companionsOf } from '../../../../shared/modules/design/companions';
import { named, type Module, type ModuleCall } from '../../../../shared/modules/tree/module';
import { isExternal } from '../../../../shared/modules/tree/tree';
import { joinPath, routeBetween } from '../../../../shared/support/paths';
import { parseHcl } from '../../../../shared/syntax/hcl/parse';
import { positionOf } from '../../../../shared/syntax/hcl/query';
import { choicesOf, Dropdown } from '../../../components/choices';
import { FormRow, Section } from '../../../components/field';
import { FormDialog, TextRow, useTexts } from '../../../components/form-dialog';
import { Note } from '../../../components/note';
import { commit } from '../../../store/edit/modules';
import { useModuleView } from '../../../store/views/module-view';
import { useWorkingCopy } from '../../../store/workspace/working-copy';
import { AddButton } from '../controls/buttons';
import type { TabProps } from '../props';
import { referencesIn } from '../references';
import { InputsForm } from './inputs-form';

const titleOf = ({ name, file }: ModuleCall): string => `module.${name} in ${file.path}`;
const show = (path: string, offset = 0): void => useModuleView.setState({ place: { path, offset } });

interface DialogProps extends TabProps {
  readonly onMade: (title: string) => void;
  readonly onClose: () => void;
}

function NewCallDialog({ tree, module, onMade, onClose }: DialogProps): ReactElement {
  const [texts, bind] = useTexts({
    folder: module.folder === '.' ? 'examples/basic' : '.',
    label: module.purpose,
  });
  const add = (): void => {
    const [folder, label] = [joinPath(texts.folder.trim() || '.'), texts.label.trim()];
    commit(addCall(folder, { label, source: routeBetween(folder, module.folder) }));
    const call = named(useWorkingCopy.getState().tree.at(folder)?.calls ?? [], label);
    if (!call) return;
    show(call.file.path, call.block.start);
    onMade(titleOf(call));
  };
  return (
    <FormDialog title="New module call" action="Add" onClose={onClose} submit={add}>
      <TextRow
        label="In folder"
        {...bind('folder')}
        suggestions={tree.modules.map(({ folder }) => folder)}
        hint="The module block is added to main.tf in this folder. Type . for the open folder."
      />
      <TextRow label="Label" {...bind('label')} />
    </FormDialog>
  );
}

function NewValuesDialog({ module, onMade, onClose }: DialogProps): ReactElement {
  const [name, setName] = useState('terraform.tfvars');
  const add = (): void => {
    const path = joinPath(module.folder, name.trim().replace(/(\.tfvars)?$/, '.tfvars'));
    commit(addValuesFile(module, path));
    show(path);
    onMade(path);
  };
  return (
    <FormDialog title="New .tfvars file" action="Add" onClose={onClose} submit={add}>
      <TextRow
        label="File name"
        value={name}
        onChange={setName}
        hint="The file is created in the module’s folder. The name can include a subfolder."
      />
    </FormDialog>
  );
}

function ValuesForm({
  module,
  path,
  text,
}: {
  readonly module: Module;
  readonly path: string;
  readonly text: string;
}): ReactElement {
  const file = useMemo(() => parseHcl(text, path), [text, path]);
  const [problem] = file.problems;
  if (problem)
    return (
      <Note severity="error">{`${path}:${positionOf(file, problem.start).line} ${problem.message}`}</Note>
    );
  const holder = { file, block: file };
  return <InputsForm module={module} holder={holder} write={(name, code) => setIn(holder, name, code)} />;
}

export function UseTab({ tree, module }: TabProps): ReactElement {
  const uses = tree.usesOf(module).filter(({ caller }) => !isExternal(caller.folder));
  const titles = [...uses.map(({ call }) => titleOf(call)), ...companionsOf(tree, module, '.tfvars')];
  const [chosen, choose] = useState('');
  const [adding, setAdding] = useState<'call' | 'values' | null>(null);
  const title = titles.includes(chosen) ? chosen : titles[0];
  const findUse = (wanted: string | undefined): (typeof uses)[number] | undefined =>
    uses.find(({ call }) => titleOf(call) === wanted);
  const use = findUse(title);
  const dialog = { tree, module, onMade: choose, onClose: () => setAdding(null) };
  const turnTo = (next: string): void => {
    choose(next);
    show(findUse(next)?.call.file.path ?? next, findUse(next)?.call.block.start);
  };
  return (
    <Section
      title="Input values"
      action={
        <div className="row">
          <AddButton onClick={() => setAdding('call')}>New call</AddButton>
          <AddButton onClick={() => setAdding('values')}>New .tfvars</AddButton>
        </div>
      }
    >
      {title === undefined ? (
        <p className="hint">
          Nothing in the open folder uses this module yet. Add a module call or a .tfvars file, and enter its
          values here.
        </p>
      ) : (
        <>
          <FormRow label="Written to">
            <Dropdown label="Written to" choices={choicesOf(titles)} value={title} onChange={turnTo} />
          </FormRow>
          <div key={title} className="stack" onFocus={() => turnTo(title)}>
            {use ? (
              <InputsForm
                module={module}
                holder={use.call}
                suggestions={referencesIn(use.caller)}
                write={(name, code) => setInput(use.call, name, code)}
              />
            ) : (
              <ValuesForm module={module} path={title} text={tree.source.files.get(title) ?? ''} />
            )}
          </div>
        </>
      )}
      {adding === 'call' && <NewCallDialog {...dialog} />}
      {adding === 'values' && <NewValuesDialog {...dialog} />}
    </Section>
  );
}
