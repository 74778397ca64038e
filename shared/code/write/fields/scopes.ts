import { masked } from '../../../evaluate/datum-paths';
import { isKnown, valueOf, type Field } from '../../../schedule/field';
import { assignmentName, type Schedule, type Scope } from '../../../schedule/model';
import { sameIgnoringCase } from '../../../support/spelling';
import { refusal } from '../../../support/user-error';
import type { CodeSchedule } from '../../code-schedule';
import { queryLayouts } from '../../dialects/target-layouts';
import { assignmentLayoutOf } from '../../dialects/targets';
import { subscriptionOf } from '../../read/subscription';
import { whereaboutsOf } from '../../read/whereabouts';
import { attachedAs, attachedBody, copyOf, instanceKeyOf } from '../attached';
import { freeLabel } from '../blocks';
import { itemsAt } from '../collections';
import { EditedBody, type EditedSchedule } from '../revision';
import { addScopeInTemplate, isInTemplate } from '../template-assignments';
import { addScopeInTerraform } from '../terraform-assignments';
import { newQuery, writeFilter } from './filter';

/** Where a schedule keeps its scopes: in a list of queries, or in an assignment each. */
interface Keeper {
  readonly add: (scope: Scope) => void;
  readonly change: (index: number, scope: Scope, old: Scope | undefined) => void;
  readonly remove: (index: number) => void;
}

function requireSubscription(body: EditedBody, { subscriptions }: Scope, own: readonly string[]): void {
  if (subscriptions.length > 0 && subscriptions.join() !== own.join())
    throw body.refusal(
      [],
      'A dynamic scope covers the subscription that it is deployed to. Change that in the code.',
    );
}

/** A schedule in a module or in azapi can have another provider than a new azurerm resource of its root gets. */
function requireAddedIn(home: string | undefined, before: CodeSchedule, after: CodeSchedule): void {
  const old = new Set(attachedAs(before, 'scopes').map(({ address }) => address));
  const added = attachedAs(after, 'scopes').find(({ address }) => !old.has(address));
  const reached = added && subscriptionOf(added, after.root);
  if (home && reached && !sameIgnoringCase(home, reached))
    throw refusal(
      before.resource.placeOf([]),
      `This schedule is in the subscription ${home}, and a new scope would take in the machines of ${reached}. Write the scope in the code, with the provider that is meant.`,
    );
}

function addAssignment(subject: EditedSchedule, scope: Scope): void {
  const { revision, current } = subject;
  const name = assignmentName(current.schedule.name, scope);
  const sibling = attachedAs(current, 'scopes').at(-1);
  // A copy would be in its original's subscription, so only one in the template's own is copied.
  if (
    isInTemplate(current) &&
    (!sibling ||
      scope.subscriptions.length > 0 ||
      (sibling.parent && whereaboutsOf(sibling.parent).subscriptionId))
  )
    return addScopeInTemplate(subject, scope);
  const home = subscriptionOf(current.resource, current.root);
  requireSubscription(subject.body, scope, [home ?? '']);
  const asResource = (): void => {
    addScopeInTerraform(subject, scope, name);
    requireAddedIn(home, current, subject.current);
  };
  if (!sibling) return asResource();
  const asCopy = (label: string) => (): void => {
    const copy = EditedBody.at(revision, copyOf(revision, sibling, label));
    const layout = assignmentLayoutOf(sibling);
    writeFilter(copy.within(layout.filter), layout.inFilter, scope, undefined);
    if (copy.get(['name']) === sibling.body['name']) copy.set(['name'], name);
    if (attachedAs(subject.current, 'scopes').length <= attachedAs(current, 'scopes').length)
      throw subject.body.refusal(
        [],
        'A copy of its assignment would belong to another schedule. Add it in the code.',
      );
  };
  const key = instanceKeyOf(sibling) === sibling.body['name'] ? name : scope.name;
  if (sibling.address.endsWith(']')) revision.firstOf([asCopy(key), asResource]);
  // A copy of a lone block would share the values that the block takes from elsewhere.
  else revision.firstOf([asResource, asCopy(sibling.kind === 'arm' ? name : freeLabel(revision, name))]);
}

function assignments(subject: EditedSchedule): Keeper {
  return {
    add: (scope) => addAssignment(subject, scope),
    change: (index, scope, old) => {
      const body = attachedBody(subject, 'scopes', index);
      const layout = assignmentLayoutOf(body.resource);
      if (old) requireSubscription(body, scope, old.subscriptions);
      writeFilter(body.within(layout.filter), layout.inFilter, scope, old);
      const written = masked(body.get(['name']));
      if (old && old.name !== scope.name)
        body.set(
          ['name'],
          (written.endsWith(old.name) ? written.slice(0, -old.name.length) : '') + scope.name,
        );
    },
    remove: (index) => subject.revision.perform(attachedBody(subject, 'scopes', index).resource.remove()),
  };
}

const reachOf = ({ subscriptions, resourceGroups }: Scope): string =>
  JSON.stringify([subscriptions, resourceGroups]);

function queries({ body, layout, current }: EditedSchedule): Keeper {
  const list = layout.family === 'automation' ? layout.patching?.queries : null;
  // The community module's own inputs are its one query.
  const inQuery = queryLayouts[list ? body.resource.kind : 'arm'];
  const queryAt = (index: number): EditedBody => body.within(list ? [...list, index] : []);
  if (current.schedule.scopes.length > (list ? itemsAt(body, list).length : 1))
    throw body.refusal(list ?? [], 'One query here stands for several scopes. Change it in the code.');
  const placed = (scope: Scope): Scope => {
    const own = current.azure.subscriptionId;
    if (scope.subscriptions.length > 0 || !inQuery.ids) return scope;
    if (own) return { ...scope, subscriptions: [own] };
    throw body.refusal(list ?? [], 'A query names its subscriptions. Give the scope at least one.');
  };
  const change: Keeper['change'] = (index, scope, old) => {
    if (!list && scope.tags.length + scope.locations.length > 0) body.require(null, 'tags or regions');
    const staysPut = old && reachOf(old) === reachOf(scope);
    writeFilter(queryAt(index), inQuery, staysPut ? scope : placed(scope), old);
  };
  return {
    add: (scope) => {
      const index = list ? itemsAt(body, list).length : 0;
      if (list) body.set([...list, index], newQuery(inQuery, placed(scope)));
      else if (current.schedule.scopes.length > 0) body.require(null, 'a second scope');
      change(index, scope, undefined);
    },
    change,
    remove: (index) => (list ? body.set([...list, index], undefined) : body.set(['scope'], undefined)),
  };
}

const textOf = (field: Field<Scope>, ignored?: keyof Scope): string =>
  JSON.stringify(
    isKnown(field) ? { ...field.value, [ignored ?? '']: undefined } : field.state === 'invalid' && field.text,
  );

/** Each wanted scope continues the old one that is the same, or else has its name, or else is left over. */
function pairUp(old: readonly Field<Scope>[], wanted: readonly Field<Scope>[]): Map<Field<Scope>, number> {
  const pairs = new Map<Field<Scope>, number>();
  const likenesses: ((field: Field<Scope>) => unknown)[] = [
    (field) => textOf(field),
    (field) => textOf(field, 'name'),
    (field) => valueOf(field)?.name,
    () => true,
  ];
  for (const likeness of likenesses)
    for (const field of wanted.filter((each) => !pairs.has(each))) {
      const taken = new Set(pairs.values());
      const index = old.findIndex(
        (each, at) =>
          !taken.has(at) &&
          (each.state === 'unknown') === (field.state === 'unknown') &&
          likeness(each) === likeness(field),
      );
      if (index >= 0) pairs.set(field, index);
    }
  return pairs;
}

export function writeScopes(subject: EditedSchedule, wanted: Schedule): void {
  const old = subject.current.schedule.scopes;
  const pairs = pairUp(old, wanted.scopes);
  const keeper = (): Keeper =>
    subject.layout.family === 'maintenance' ? assignments(subject) : queries(subject);
  for (const [field, index] of pairs) {
    const before = old[index];
    if (before && isKnown(field) && textOf(field) !== textOf(before))
      keeper().change(index, field.value, valueOf(before));
  }
  const kept = new Set(pairs.values());
  for (const index of [...old.keys()].reverse()) if (!kept.has(index)) keeper().remove(index);
  for (const field of wanted.scopes) if (isKnown(field) && !pairs.has(field)) keeper().add(field.value);
}

/** The wanted scopes, where one that is deployed to several subscriptions from one value has changed in all of them. */
export function withTwinsFollowing(before: Schedule, wanted: Schedule, after: Schedule): Schedule['scopes'] {
  const placeless = (field: Field<Scope> | undefined): string | undefined =>
    field && textOf(field, 'subscriptions');
  if (wanted.scopes.length !== before.scopes.length) return wanted.scopes;
  const edits = wanted.scopes.map((field, index) => ({
    from: placeless(before.scopes[index]),
    to: placeless(field),
  }));
  return wanted.scopes.map((field, index) => {
    const [was, is] = [placeless(field), after.scopes[index]];
    const follows =
      edits[index]?.from === was &&
      edits.some(({ from, to }) => from === was && to !== was && to === placeless(is));
    return follows && is ? is : field;
  });
}
