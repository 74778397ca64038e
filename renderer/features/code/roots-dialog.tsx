import { Checkbox, Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { environmentsNamed, readingsOf, type CodeSchedule } from '../../../shared/code/code-schedule';
import type { CodeSchedules } from '../../../shared/code/code-schedules';
import { isBicepCode } from '../../../shared/code/read/arm/file-kinds';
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
import { buildBicepFiles } from '../../store/terraform/bicep';
import { useUi } from '../../store/ui';
import { useCodeSchedules } from '../../store/workspace/code-schedules';
import { useWorkingCopy } from '../../store/workspace/working-copy';

const rootLabelOf = (path: string): string => (path === '.' ? 'Code in this folder' : path);

/** For the list: "envs/eu · prod.tfvars". */
export function placeLabelOf(code: CodeSchedule): string {
  const { path } = code.root;
  const names = environmentsNamed(code).map((name) =>
    name.startsWith(`${path}/`) ? name.slice(path.length + 1) : name,
  );
  if (names.length === 0) return rootLabelOf(path);
  return path === '.' ? names.join(', ') : `${path} · ${names.join(', ')}`;
}

interface Kept {
  readonly varFiles: readonly string[];
  readonly values: Readonly<Record<string, string>>;
  readonly change: (change: Partial<Pick<Kept, 'varFiles' | 'values'>>) => void;
}

/** What the project file keeps for a root. A change to one of its environments leaves the others as they are. */
function useKept({ path, environment, inputs, isOneOfSeveral }: Root): Kept {
  const entry = useWorkingCopy(({ file }) => file?.roots?.[path]);
  const { varFiles = [], values = {}, environments = {} } = entry ?? {};
  const isChosen = varFiles.length > 0 && Object.keys(environments).length === 0;
  const store = (at: readonly string[], value: Json | undefined): void =>
    editProject([{ origin: inProject('roots', path, ...at), value }], `${path} ${at.join(' ')}`);
  const forRoot: Kept['change'] = (change) =>
    change.varFiles ? store(['varFiles'], [...change.varFiles]) : store(['values'], change.values);
  if (isChosen || environment === undefined) return { varFiles, values, change: forRoot };

  const named = Object.hasOwn(environments, environment) ? environments[environment] : undefined;
  const isByItself = isOneOfSeveral || named !== undefined;
  const own = {
    varFiles: inputs.varFiles.filter((file) => !varFiles.includes(file)),
    values: named?.values ?? {},
  };
  return {
    varFiles: own.varFiles,
    values: isByItself ? own.values : values,
    change(change) {
      if (change.values && !isByItself) return forRoot(change);
      const { varFiles: files, values: given } = { ...own, ...change };
      const kept = { varFiles: [...files], ...(Object.keys(given).length > 0 && { values: given }) };
      store(['environments', environment], files.length > 0 || kept.values ? kept : undefined);
    },
  };
}

const schedulesOf = ({ schedules }: CodeSchedules, root: Root): CodeSchedule[] =>
  schedules.flatMap(readingsOf).filter((each) => each.root.key === root.key);

function missingInputsOf(schedules: readonly CodeSchedule[]): string[] {
  const unknowns = schedules.flatMap(({ unknowns: own, resource }) => [...own.values(), resource.doubt]);
  return unknowns.flatMap((unknown) => (unknown?.cause.kind === 'input' ? unknown.cause.name : []));
}

function BuildButton(): ReactElement {
  return (
    <FormRow
      label="Bicep"
      hint="Bicep builds each file that may hold schedules. It reads any file that the code names, even outside this folder, but writes and downloads nothing."
    >
      <WorkButton work={buildBicepFiles}>Run bicep build</WorkButton>
    </FormRow>
  );
}

function RootForm({ root }: { readonly root: Root }): ReactElement {
  const inCode = useCodeSchedules();
  const { varFiles, values, change } = useKept(root);
  const schedules = schedulesOf(inCode, root);
  // A row stays once its input is known, so that it can be typed in.
  const [asked, setAsked] = useState<readonly string[]>([]);
  const names = unique([...asked, ...Object.keys(values), ...missingInputsOf(schedules)]);
  if (names.length > asked.length) setAsked(names);
  const files = unique([...root.varFiles, ...(inCode.offered.get(root.path) ?? []), ...varFiles]).sort();
  const give = (name: string, text: string): void =>
    change({
      values: Object.fromEntries(
        Object.entries({ ...values, [name]: text }).filter(([, value]) => value !== ''),
      ),
    });
  return (
    <>
      <p role="status">{counted(schedules.length, 'schedule')} with these inputs.</p>
      {[root.path, ...root.inputs.varFiles].some(isBicepCode) && <BuildButton />}
      <FormRow
        label={root.language === 'arm' ? 'Parameter files' : 'Variable files'}
        hint={
          files.length === 0
            ? 'No such file was found in or near this root module.'
            : 'Tick those that are deployed together. Where two set the same value, the one ticked last counts.'
        }
      >
        <div className="tick-list">
          {files.map((path) => {
            const isAutomatic = root.varFiles.includes(path) && !varFiles.includes(path);
            return (
              <Checkbox
                key={path}
                label={path}
                checked={root.varFiles.includes(path) || varFiles.includes(path)}
                disabled={isAutomatic}
                onChange={() => change({ varFiles: toggled(varFiles, path) })}
              />
            );
          })}
        </div>
      </FormRow>
      {names.map((name) => (
        <FormRow key={name} label={name}>
          <Input
            aria-label={`Value of ${name}`}
            placeholder="A value, as you would give it to -var"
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
  const key = useUi(({ openRoot }) => openRoot);
  if (key === null) return null;
  // A choice of files can change the environment's name, and so the key.
  const root =
    roots.find((each) => each.key === key) ??
    roots.find(({ path }) => key === path || key.startsWith(`${path}@`)) ??
    roots.find(({ problems }) => problems.length > 0) ??
    roots[0];
  const environments = new Map(
    roots.filter(({ path }) => path === root?.path).map((each) => [each.key, each.environment]),
  );
  return (
    <Question title="Input variables" onCancel={() => showRoot(null)} cancelLabel="Done" actions={null}>
      <div className="stack dialog-form">
        <FormRow label="Root module">
          <Dropdown
            label="Root module"
            choices={choicesOf(unique(roots.map((each) => each.path)), rootLabelOf)}
            value={root?.path}
            onChange={showRoot}
          />
        </FormRow>
        {environments.size > 1 && (
          <FormRow label="Environment">
            <Dropdown
              label="Environment"
              choices={choicesOf(
                [...environments.keys()],
                (each) => environments.get(each) ?? 'Without a variable file',
              )}
              value={root?.key}
              onChange={showRoot}
            />
          </FormRow>
        )}
        {root && <RootForm key={environments.size > 1 ? root.key : root.path} root={root} />}
      </div>
    </Question>
  );
}
