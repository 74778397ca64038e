import {
  command,
  commandLabels,
  windowAction,
  windowActionLabels,
  type Command,
} from '../../../shared/api/commands';
import { theme } from '../../../shared/api/operations';
import type { Member } from '../../../shared/programme/programme';
import { templates } from '../../../shared/project/templates';
import { commands, keysOf } from '../../app/commands';
import { addFromTemplate, revealMember } from '../../store/edit/schedules';
import { ask } from '../../store/host';
import { openRecent, setTheme } from '../../store/session';
import { attempt, tell, useUi, type View } from '../../store/ui';
import { selectModule } from '../../store/views/module-view';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { controlsIn, nameOf, placeOf, press, pressInTurn, regionOf } from './controls';

export interface Action {
  readonly label: string;
  /** Its keys, or where it is. */
  readonly hint: string;
  readonly run: () => void;
}

/** What each view offers, by the controls that lead to it, so that it can be reached from the others. */
const routes: readonly (readonly [label: string, place: View | 'terraform', ...controls: string[]])[] = [
  ['Edit several schedules…', 'schedules', 'Edit several…'],
  ['Compare two sets of schedules…', 'schedules', 'Compare…'],
  ['Set input variables…', 'schedules', 'Input variables…'],
  ['Show the year', 'calendar', 'Year'],
  ['Show the month', 'calendar', 'Month'],
  ['Show the timeline', 'calendar', 'Timeline'],
  ['Share a calendar (ICS)', 'calendar', 'Share', 'Calendar (ICS)'],
  ['Share a spreadsheet (CSV)', 'calendar', 'Share', 'Spreadsheet (CSV)'],
  ['Share a report (HTML)', 'calendar', 'Share', 'Report (HTML)'],
  ['Build rings…', 'rings', 'Build rings…'],
  ['Add a ring…', 'rings', 'Add a ring…'],
  ['Add a freeze', 'freezes', 'Add freeze'],
  ['Import freezes…', 'freezes', 'Import ICS, CSV or Excel…'],
  ['Load a machine list…', 'machines', 'Load machine list…'],
  ['Show the machine query…', 'machines', 'Show query…'],
  ['New Brick…', 'modules', 'New module', 'Brick'],
  ['New Wrapper…', 'modules', 'New module', 'Wrapper'],
  ['Terraform: validate', 'terraform', 'Validate'],
  ['Terraform: check format', 'terraform', 'Check format'],
  ['Terraform: format', 'terraform', 'Format files'],
  ['Terraform: init', 'terraform', 'Init'],
  ['Terraform: plan…', 'terraform', 'Plan…'],
];

const desktopOnly: readonly Command[] = ['open-folder', 'open-example', 'close'];
const ofSelected: readonly Command[] = ['duplicate-schedule', 'delete-schedule'];

/** Schedules are known by position, and lists reuse their controls. After a change, either may be another. */
function unlessChanged(run: () => void, isAsListed = (): boolean => true): () => void {
  const { file, tree } = useWorkingCopy.getState();
  return () =>
    useWorkingCopy.getState().file === file && useWorkingCopy.getState().tree === tree && isAsListed()
      ? run()
      : tell('info', 'Something changed while the palette was open, so nothing was done. Choose again.');
}

function controlAction(control: HTMLElement): Action {
  const [label, place] = [nameOf(control), placeOf(control)];
  const isAsListed = (): boolean =>
    control.isConnected && nameOf(control) === label && placeOf(control) === place;
  return { label, hint: place || 'In this view', run: unlessChanged(() => press(control), isAsListed) };
}

function routeActions(): Action[] {
  return routes.map(([label, place, ...controls]) => ({
    label,
    hint: '',
    run: () => {
      useUi.setState(place === 'terraform' ? { panel: place } : { view: place });
      attempt(pressInTurn(place === 'terraform' ? regionOf.panel : regionOf.view, controls));
    },
  }));
}

function folderActions(members: readonly Member[]): Action[] {
  return [
    ...routeActions(),
    ...templates.map((template) => ({
      label: `New schedule: ${template.title}`,
      hint: template.group,
      run: () => addFromTemplate(template),
    })),
    ...members.map((member) => ({
      label: member.schedule.name,
      hint: 'Go to schedule',
      run: unlessChanged(() => revealMember(member)),
    })),
    ...useWorkingCopy.getState().tree.modules.map(({ folder }) => ({
      label: folder,
      hint: 'Go to module',
      run: () => {
        useUi.setState({ view: 'modules' });
        selectModule(folder);
      },
    })),
  ];
}

/** All that can be done now. The controls are those on the page at this moment. */
export function actionsNow(members: readonly Member[]): Action[] {
  const { session } = useUi.getState();
  const isOffered = (name: Command): boolean =>
    name !== 'show-palette' &&
    (desktopOnly.includes(name) ? session?.isDesktop === true : Boolean(session?.folder));
  return [
    ...command.options.filter(isOffered).map((name) => ({
      label: commandLabels[name],
      hint: keysOf(name),
      run: ofSelected.includes(name) ? unlessChanged(commands[name]) : commands[name],
    })),
    ...(session?.folder ? folderActions(members) : []),
    ...(session?.recent ?? []).map((path) => ({
      label: path,
      hint: 'Recent folder',
      run: () => openRecent(path),
    })),
    ...theme.options.map((name) => ({ label: `Theme: ${name}`, hint: '', run: () => setTheme(name) })),
    ...(session?.isDesktop ? windowAction.options : []).map((name) => ({
      label: windowActionLabels[name],
      hint: 'Window',
      run: () => attempt(ask('window.act', name)),
    })),
    ...controlsIn(`${regionOf.view}, ${regionOf.panel}`).map(controlAction),
  ];
}

/** Those that hold every word, with the ones that begin so first. */
export function matching(actions: readonly Action[], query: string): Action[] {
  const text = query.trim().toLowerCase();
  const rank = ({ label }: Action): number =>
    [label.toLowerCase() === text, label.toLowerCase().startsWith(text), true].indexOf(true);
  return actions
    .filter(({ label, hint }) =>
      text.split(/\s+/).every((word) => `${label} ${hint}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => rank(a) - rank(b));
}
