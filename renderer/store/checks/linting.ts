import { readTypeTable, type TypeTable } from '../../../shared/modules/azapi/type-table';
import { findingsOf, type LintOptions } from '../../../shared/modules/lint/lint';
import { lintSettingsName, parseLintSettings } from '../../../shared/modules/lint/settings';
import type { Module } from '../../../shared/modules/tree/module';
import { mapInSteps } from '../../../shared/support/steps';
import { messageOf } from '../../../shared/support/user-error';
import { pauseMs } from '../edit/pause';
import { ask } from '../host';
import { useModuleView } from '../views/module-view';
import { dropTask, inSlices, rest, runTask } from '../work/tasks';
import { useWorkingCopy } from '../workspace/working-copy';
import { useLint } from './lint';

/** A module that takes longer is not checked at each keystroke. */
const quickMs = 50;
const costs = new Map<string, number>();

/** The module in the editor comes first. What is quick is done at once, and the rest at a pause. */
function lintInSlices(): void {
  const [{ tree }, { folder }] = [useWorkingCopy.getState(), useModuleView.getState()];
  const { options, findings: earlier } = useLint.getState();
  const findings = new Map([...earlier].filter(([each]) => tree.at(each)));
  const waiting = tree.modules.toSorted((a, b) => Number(b.folder === folder) - Number(a.folder === folder));
  const lint = (module: Module): void => {
    const started = performance.now();
    const found = findingsOf(tree, module, options);
    if (found !== earlier.get(module.folder)) costs.set(module.folder, performance.now() - started);
    findings.set(module.folder, found);
  };
  const show = (isComplete: boolean): void => useLint.setState({ findings: new Map(findings), isComplete });
  const until = performance.now() + quickMs / 2;
  for (let [next] = waiting; next && performance.now() < until; [next] = waiting) {
    if ((costs.get(next.folder) ?? 0) >= quickMs) break;
    lint(next);
    waiting.shift();
  }
  show(waiting.length === 0);
  if (waiting.length === 0) return dropTask('Checking the modules');
  void runTask('Checking the modules', async (running) => {
    await rest(running, pauseMs);
    await inSlices(running, mapInSteps(waiting, lint));
    show(true);
  });
}

function setOptions(changes: Partial<LintOptions>): void {
  useLint.setState(({ options }) => ({ options: { ...options, ...changes } }));
  lintInSlices();
}

const pickedTypes: TypeTable[] = [];

/** For as long as the window is open. The settings file names those that the whole team uses. */
export function addPickedTypes(table: TypeTable): void {
  pickedTypes.push(table);
  setOptions({ types: [table, ...useLint.getState().options.types] });
}

async function readSettings(text: string | undefined): Promise<void> {
  try {
    const { off, azapiTypes } = parseLintSettings(text ?? null);
    useLint.setState({ problem: null });
    setOptions({ off });
    const tables = await Promise.all(
      azapiTypes.map(async (path) => readTypeTable(await ask('modules.readTypes', path), path)),
    );
    setOptions({ types: [...pickedTypes, ...tables] });
  } catch (error) {
    useLint.setState({ problem: messageOf(error) });
  }
}

let followedSettings: string | undefined;

/** Keeps the findings in step with the modules. The result stops that. */
export function followModules(): () => void {
  const follow = (): void => {
    const settings = useWorkingCopy.getState().tree.source.files.get(lintSettingsName);
    if (settings !== followedSettings) void readSettings(settings);
    followedSettings = settings;
    lintInSlices();
  };
  follow();
  const unsubscribe = useWorkingCopy.subscribe(({ tree }, before) => tree !== before.tree && follow());
  return () => {
    unsubscribe();
    dropTask('Checking the modules');
  };
}
