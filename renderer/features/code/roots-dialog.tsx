import { Checkbox, Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { CodeSchedules } from '../../../shared/code/code-schedules';
import type { Root } from '../../../shared/code/resource-instance';
import { inProject } from '../../../shared/diagnostics/origin';
import { unique } from '../../../shared/support/collections';
import type { Json } from '../../../shared/support/json';
import { fileAndLine } from '../../../shared/support/place';
import { counted } from '../../../shared/support/words';
import { choicesOf, Dropdown, toggled } from '../../components/choices';
import { FormRow } from '../../components/field';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { WorkButton } from '../../components/work';
import { editProject } from '../../store/edit/project';
import { askIfTrusted } from '../../store/terraform/trust';
import { useUi } from '../../store/ui';
import { useCodeSchedules } from '../../store/workspace/code-schedules';
import { useWorkingCopy } from '../../store/workspace/working-copy';

export const rootLabelOf = (path: string): string => (path === '.' ? 'Code in this folder' : path);

function remember(root: string, key: 'varFiles' | 'values', value: Json): void {
  editProject([{ origin: inProject('roots', root, key), value }], `${root} ${key}`);
}

function missingInputsOf({ schedules }: CodeSchedules, root: Root): string[] {
  const unknowns = schedules
    .filter((each) => each.root === root)
    .flatMap(({ unknowns: own, resource }) => [...own.values(), resource.doubt]);
  return unknowns.flatMap((unknown) => (unknown?.cause.kind === 'input' ? unknown.cause.name : []));
}

function BuildButton({ path }: { readonly path: string }): ReactElement {
  const build = async (): Promise<void> => {
    const from = useWorkingCopy.getState().storedCode.get(path) ?? '';
    const template = await askIfTrusted('bicep.build', path);
    useWorkingCopy.setState(({ built }) => ({
      built: new Map(built).set(path, { from, template }),
      run: null,
    }));
  };
  return (
    <FormRow
      label="Bicep"
      hint="Runs bicep build. It reads any file that the code names, even outside this folder. It writes and downloads nothing."
    >
      <WorkButton work={build}>Build it</WorkButton>
    </FormRow>
  );
}

function RootForm({ root }: { readonly root: Root }): ReactElement {
  const inCode = useCodeSchedules();
  const chosen = useWorkingCopy(({ file }) => file?.roots?.[root.path]);
  const [varFiles, values] = [chosen?.varFiles ?? [], chosen?.values ?? {}];
  // A row stays once its input is known, so that it can be typed in.
  const [asked, setAsked] = useState<readonly string[]>([]);
  const names = unique([...asked, ...Object.keys(values), ...missingInputsOf(inCode, root)]);
  if (names.length > asked.length) setAsked(names);
  const files = unique([...root.varFiles.used, ...root.varFiles.offered, ...varFiles]).sort();
  const count = inCode.schedules.filter((each) => each.root === root).length;
  const give = (name: string, text: string): void =>
    remember(
      root.path,
      'values',
      Object.fromEntries(Object.entries({ ...values, [name]: text }).filter(([, value]) => value !== '')),
    );
  return (
    <>
      <p role="status">{counted(count, 'schedule')} with these inputs.</p>
      {root.path.endsWith('.bicep') && <BuildButton path={root.path} />}
      <FormRow
        label={root.language === 'arm' ? 'Parameter files' : 'Var-files'}
        hint={
          files.length === 0
            ? 'There are none near it.'
            : 'Where two set the same value, the one ticked last counts.'
        }
      >
        <div className="tick-list">
          {files.map((path) => {
            const isAutomatic =
              root.language === 'terraform' && root.varFiles.used.includes(path) && !varFiles.includes(path);
            return (
              <Checkbox
                key={path}
                label={path}
                checked={root.varFiles.used.includes(path) || varFiles.includes(path)}
                disabled={isAutomatic}
                onChange={() => remember(root.path, 'varFiles', toggled(varFiles, path))}
              />
            );
          })}
        </div>
      </FormRow>
      {names.map((name) => (
        <FormRow key={name} label={name}>
          <Input
            aria-label={`Value of ${name}`}
            placeholder="As after --var"
            value={values[name] ?? ''}
            onChange={(_, { value }) => give(name, value)}
          />
        </FormRow>
      ))}
      {root.problems.slice(0, 5).map(({ message, place }, index) => (
        <Note key={index} severity="warning">{`${fileAndLine(place)} ${message}`}</Note>
      ))}
      <p className="hint">
        Saving keeps these choices in patchwindow.json, as plain text. The command line follows them too.
      </p>
    </>
  );
}

const showRoot = (openRoot: string | null): void => useUi.setState({ openRoot });

export function RootsDialog(): ReactElement | null {
  const { roots } = useCodeSchedules();
  const path = useUi(({ openRoot }) => openRoot);
  if (path === null) return null;
  const root =
    roots.find((each) => each.path === path) ?? roots.find(({ problems }) => problems.length > 0) ?? roots[0];
  return (
    <Question
      title="Roots and their inputs"
      onCancel={() => showRoot(null)}
      cancelLabel="Done"
      actions={null}
    >
      <div className="stack dialog-form">
        <FormRow label="Root">
          <Dropdown
            label="Root"
            choices={choicesOf(
              roots.map((each) => each.path),
              rootLabelOf,
            )}
            value={root?.path}
            onChange={showRoot}
          />
        </FormRow>
        {root && <RootForm key={root.path} root={root} />}
      </div>
    </Question>
  );
}
