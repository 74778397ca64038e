import { leftToAzureAt } from '../../../evaluate/arm/functions/azure';
import type { DeploymentTarget } from '../../../evaluate/arm/scope';
import { joinText, segmentsOf, type TextPart } from '../../../evaluate/arm/text';
import {
  child,
  deferred,
  OpenMembers,
  unknownAt,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import {
  computed,
  evaluateBicep,
  roundsOf,
  unknownFrom,
  unknownValue,
  withNames,
  type BicepScope,
} from '../../../evaluate/bicep/evaluate';
import { Unknown } from '../../../evaluate/datum';
import type { Place } from '../../../support/place';
import { once, rememberingEach } from '../../../support/remember';
import { nestedIn, partsOfDeployable, type Deployable } from '../../../syntax/bicep/syntax';
import { ownNameOf } from '../arm/declaration';
import { typeOf } from './survey';

const textIn = (value: TemplateValue | undefined): TextPart | undefined => {
  const content = value?.content();
  return typeof content === 'string' || content instanceof Unknown ? content : undefined;
};

/** The member of a resource's symbol that has its name with its parents'. No code can name it. */
const fullName = '::';

/** One resource or deployment that a declaration makes. */
export class Copy {
  readonly type: string;
  readonly place: Place;
  /** The scope of its body, which has the resources that are nested in it. */
  readonly scope: BicepScope;
  readonly body: TemplateValue;

  constructor(
    readonly declaration: Deployable,
    around: BicepScope,
    private readonly outer: Copy | undefined,
    readonly round?: { readonly list: TemplateValue; readonly index: number | Unknown },
  ) {
    this.type =
      declaration.kind === 'module' ? 'Microsoft.Resources/deployments' : typeOf(declaration, outer?.type);
    this.place = around.document.placeAt(declaration.nameStart);
    const nested = nestedIn(declaration);
    const symbols = nested.map((each) =>
      deferred(() => symbolOf(this.copiesIn(each), this.place, (copy) => copy.symbol())),
    );
    this.scope = withNames(
      around,
      nested.map(({ name }) => name),
      symbols,
    );
    this.body = evaluateBicep(partsOfDeployable(declaration).body, this.scope);
  }

  readonly copiesIn: (nested: Deployable) => Copy[] = rememberingEach((nested: Deployable) =>
    copiesOf(nested, this.scope, this),
  );

  get isDeployed(): boolean | Unknown {
    const { condition } = partsOfDeployable(this.declaration);
    const content =
      !this.declaration.isExisting && (condition ? evaluateBicep(condition, this.scope).content() : true);
    return typeof content === 'boolean' ? content : unknownFrom(content, this.place, 'true or false');
  }

  /** Without its parents', unless it is written with them. */
  get ownName(): TextPart {
    const { kind, name } = this.declaration;
    if (kind === 'resource' || child(this.body, 'name')) return ownNameOf(this.body);
    return joinText([`${name}-`, unknownAt(this.place, 'Bicep makes up the name of this deployment.')]);
  }

  private get parent(): TemplateValue | undefined {
    return this.outer?.symbol() ?? child(this.body, 'parent');
  }

  private fromParent(member: string): TextPart | undefined {
    const { parent } = this;
    return (
      parent && (textIn(child(parent, member)) ?? unknownFrom(parent.content(), this.place, 'a resource'))
    );
  }

  get name(): TextPart {
    const parent = this.fromParent(fullName);
    return parent === undefined ? this.ownName : joinText([parent, '/', this.ownName]);
  }

  /** The ID of what its `scope` names. */
  get scopeId(): TextPart | undefined {
    const scope = child(this.body, 'scope');
    return scope && (textIn(child(scope, 'id')) ?? unknownFrom(scope.content(), this.place, 'a scope'));
  }

  /** Where a module's resources go. */
  get target(): DeploymentTarget {
    const id = this.scopeId;
    if (id === undefined) return this.scope.arm.target ?? {};
    const [, first, subscription, , group] = segmentsOf(id);
    return first === 'subscriptions' ? { subscription, group } : {};
  }

  private get homeId(): TextPart {
    const { document, arm } = this.scope;
    const { targetScope = 'resourceGroup' } = document.file;
    if (targetScope !== 'resourceGroup' && targetScope !== 'subscription')
      return leftToAzureAt(this.place, targetScope);
    const subscription = [
      '/subscriptions/',
      arm.target?.subscription ?? leftToAzureAt(this.place, 'subscription'),
    ];
    const group = ['/resourceGroups/', arm.target?.group ?? leftToAzureAt(this.place, 'resourceGroup')];
    return joinText(targetScope === 'subscription' ? subscription : [...subscription, ...group]);
  }

  private get id(): TextPart {
    const [namespace, ...types] = this.type.split('/');
    const parent = this.fromParent('id');
    if (parent !== undefined) return joinText([parent, `/${types.at(-1)}/`, this.ownName]);
    const home = this.scopeId ?? this.homeId;
    if (/^microsoft\.resources\/resourcegroups$/i.test(this.type))
      return joinText([
        '/subscriptions/',
        segmentsOf(home)[2] ?? leftToAzureAt(this.place, 'subscription'),
        '/resourceGroups/',
        this.ownName,
      ]);
    const names = segmentsOf(this.ownName);
    if (names.length !== types.length)
      return unknownFrom(this.ownName, this.place, `one name for each level of ${this.type}`);
    return joinText([
      home,
      `/providers/${namespace}`,
      ...types.flatMap((type, level) => [`/${type}/`, names[level] ?? '']),
    ]);
  }

  /** What code gets that names it. `more` are members besides those of any resource. */
  symbolWith(more: readonly NamedValue[]): TemplateValue {
    const { declaration, place, scope } = this;
    const lazily = (text: () => TextPart): TemplateValue =>
      deferred(() => scope.arm.budget.deeper(() => computed(text(), place)));
    const other = unknownValue(
      place,
      `Only Azure knows this of ${declaration.name}, when the template is deployed.`,
    );
    const written = (key: string): NamedValue => [key, deferred(() => child(this.body, key) ?? other)];
    const nested = nestedIn(declaration).map(({ name }): NamedValue => [
      `::${name}`,
      scope.valueNamed(name) ?? other,
    ]);
    const members: NamedValue[] = [
      ['id', lazily(() => this.id)],
      ['type', computed(this.type, place)],
      [fullName, lazily(() => this.name)],
      ...['name', 'location', 'tags'].map(written),
    ];
    return computed(new OpenMembers([...members, ...nested, ...more], other), place);
  }

  readonly symbol: () => TemplateValue = once(() => this.symbolWith([]));
}

/** One stands for all where the list of a loop is unknown. */
export function copiesOf(declaration: Deployable, scope: BicepScope, outer?: Copy): Copy[] {
  const { loop } = partsOfDeployable(declaration);
  if (!loop) return [new Copy(declaration, scope, outer)];
  const list = evaluateBicep(loop.list, scope);
  const rounds = roundsOf(loop, list, scope);
  if (!(rounds instanceof Unknown))
    return rounds.map((round, index) => new Copy(declaration, round, outer, { list, index }));
  const any = computed(rounds, list.place());
  return [new Copy(declaration, withNames(scope, loop.names, [any, any]), outer, { list, index: rounds })];
}

/** What a declaration's name means: its one copy, or the list of them. */
export function symbolOf(
  copies: readonly Copy[],
  place: Place,
  valueOf: (copy: Copy) => TemplateValue,
): TemplateValue {
  const [first] = copies;
  if (first && !first.round) return valueOf(first);
  const index = first?.round?.index;
  return computed(index instanceof Unknown ? index : copies.map(valueOf), place);
}
