import { groupBy, unique } from '../support/collections';
import { fileAndLine } from '../support/place';
import { rememberingEach } from '../support/remember';
import { counted, someInWords } from '../support/words';
import { isDialect, roleOf } from './dialects/recognise';
import type { ReadProblem, ResourceInstance, Root } from './resource-instance';

// Unread is not absent. Whatever says that there is no schedule, no assignment or no window asks here first.

function howToFetch(
  call: ResourceInstance,
  { isUnit, language }: Root,
): readonly [subject: string, advice: string] {
  if (language === 'arm')
    return [`The module ${call.address}`, 'Run bicep restore to fetch it, and have the file built.'];
  return isUnit && call.address === 'inputs'
    ? ['This unit', 'Run terragrunt init to fetch it.']
    : [call.address, 'Run terraform init, or terraform get, to fetch it.'];
}

export function unreadModule(call: ResourceInstance, root: Root, doubt: string): ReadProblem {
  const [subject, advice] = howToFetch(call, root);
  return {
    message: `${subject} ${doubt}, and the code of ${call.type} is not here. ${advice}`,
    place: call.placeOf([]),
    missing: call.type.replace(/\?.*/, ''),
  };
}

/** A module that a hundred units use, each at its own version, is named once. */
export function eachCauseOnce(problems: readonly ReadProblem[]): ReadProblem[] {
  return Array.from(
    groupBy(problems, (problem) => problem.missing ?? problem).values(),
    ([first, ...others]) => {
      const more = unique(others.map(({ place }) => fileAndLine(place))).filter(
        (place) => place !== fileAndLine(first.place),
      );
      return more.length > 0
        ? { ...first, message: `${first.message} It is also used in ${counted(more.length, 'other place')}.` }
        : first;
    },
  );
}

const isExample = ({ path }: Root): boolean =>
  /(^|\/)(examples?|samples?|quickstarts?|demos?|fixtures?|tests)(\/|$)/i.test(path);

const patches = ({ resources }: Root): boolean =>
  resources.some(({ kind, type }) => isDialect(roleOf(kind, type)) || roleOf(kind, type) === 'assignment');

/** An example that has nothing to do with patching is not deployed, unless the source is all examples and none has. */
export const deployedAmong = rememberingEach((roots: readonly Root[]): readonly Root[] => {
  const deployed = roots.filter((root) => !isExample(root) || patches(root));
  return deployed.length > 0 && deployed.length < roots.length ? deployed : roots;
});

/** The modules that are not at hand and could hold anything, each once. */
export const unseenIn = rememberingEach((roots: readonly Root[]): ReadProblem[] => {
  const all = deployedAmong(roots).flatMap((root) =>
    (root.unseen ?? []).map((call) =>
      unreadModule(call, root, 'shows no sign of patching but could hold anything'),
    ),
  );
  return eachCauseOnce(all);
});

/** All that was not read, and may hold a schedule or an assignment. */
export const unreadIn = rememberingEach((roots: readonly Root[]): ReadProblem[] => [
  ...deployedAmong(roots).flatMap(({ problems }) => problems),
  ...unseenIn(roots),
]);

/** Names what was not read, and how to supply the first of it. Null if all was read. */
export function describeUnread(roots: readonly Root[]): string | null {
  const [first, ...others] = unreadIn(roots);
  if (!first) return null;
  const more = unique(others.map(({ place }) => fileAndLine(place))).filter(
    (place) => place !== fileAndLine(first.place),
  );
  const rest = more.length > 0 ? ` There is more at ${someInWords(more)}.` : '';
  return `Not all of the code was read. ${fileAndLine(first.place)}: ${first.message}${rest}`;
}
