import { roleOf } from '../../dialects/recognise';
import type { Files, Found, Wants } from '../../resource-instance';
import { assignInBody, placeInBody } from '../../write/terraform/body-edits';
import { duplication, removal } from '../../write/terraform/instance-edits';
import { operation } from '../../write/terraform/writes';
import { armTypeOf, asArm } from './azapi';
import { stepsOfABlock, type Settle } from './body';
import { firstLabelOf, sourceOf, type Configuration } from './configuration';
import { isArmDeployment, isDeployment, readDeployment } from './deployments';
import { placeIn, siteAt } from './documents';
import type { Instance, ModuleInstance } from './instance';
import { ignoredChangesOf, replacingOf } from './lifecycle';
import { overTime } from './over-time';
import { providerOf } from './providers';
import type { Section } from './section';
import { isAzapi, mayBeWanted } from './survey';
import { blameOf } from './unknowns';

/** As many as the limits allow. */
function* instancesOf(module: ModuleInstance, section: Section): Generator<Instance> {
  const { reading } = module;
  const { file, block } = section;
  const instances = reading.allowance.end ? [] : module.instancesOf(section);
  if (block.type === 'resource')
    reading.allowance.expect('terraform', firstLabelOf(section), instances.length);
  for (const instance of instances) {
    if (reading.allowance.end) break;
    reading.spend(stepsOfABlock, siteAt(file, block));
    yield instance;
  }
  const { end } = reading.allowance;
  if (end) reading.report(`This was not read in full. ${end}`, placeIn(file, block));
}

const settlingOf =
  ({ module, departure }: Instance): Settle =>
  (read) =>
    overTime(module.reading.clock, read, departure?.from);

/** Goes through the instances of a root that are wanted, or that lead to such. */
export class Finder {
  readonly found: Found[] = [];

  constructor(
    private readonly wants: Wants,
    private readonly reaching: ReadonlySet<Configuration>,
    private readonly skips: Files['skips'],
    /** The only arguments of a wanted resource that are worked out. */
    private readonly only?: readonly string[],
  ) {}

  private readonly isWanted = (resource: Section): boolean => mayBeWanted(resource, this.wants);

  visit(module: ModuleInstance, parent: Found | null): void {
    const { configuration } = module;
    const isRead = ({ file }: Section): boolean => parent !== null || !this.skips?.(file.path);
    for (const resource of configuration.resources.filter(this.isWanted).filter(isRead))
      for (const instance of instancesOf(module, resource)) this.visitResource(instance, parent);
    for (const call of configuration.calls.filter(isRead)) {
      const isWanted = this.wants('module', sourceOf(call));
      const callee = module.calleeOf(call);
      // The code of our own Wrapper works its start out from the clock. Its inputs say the same for certain.
      const isOwnWrapper = roleOf('module', sourceOf(call)) === 'own-wrapper';
      const leadsOn = callee !== undefined && this.reaching.has(callee) && !isOwnWrapper;
      for (const instance of isWanted || leadsOn ? instancesOf(module, call) : []) {
        const found = this.foundFor(instance, sourceOf(call), parent, isWanted);
        if (isWanted) this.keep(Object.assign(found, { isAtHand: callee !== undefined }), module);
        const child = leadsOn && module.childOf(instance);
        if (child) this.visit(child, found);
      }
    }
  }

  private keep(found: Found, { reading }: ModuleInstance): void {
    this.found.push(found);
    reading.allowance.count(found);
  }

  private visitResource(instance: Instance, parent: Found | null): void {
    const { body, module } = instance;
    const type = firstLabelOf(body.section);
    const isWanted = this.wants('terraform', type);
    const found = this.foundFor(instance, type, parent, isWanted);
    const report = (message: string): void => module.reading.report(message, found.placeOf([]));
    if (isWanted) this.keep(found, module);
    const armType = isAzapi(type) ? armTypeOf(body.value('type')) : undefined;
    if (isDeployment(type) || isArmDeployment(armType ?? '')) {
      const inside = readDeployment(found, body, this.wants, module.reading.allowance);
      for (const each of inside.found) this.found.push(each);
      for (const { message, place } of inside.problems) module.reading.report(message, place);
    }
    if (!isAzapi(type)) return;
    if (armType === undefined) report(`The type of ${found.address} is not known, so it is not read.`);
    else if (!this.wants('arm', armType)) return;
    else if (type === 'azapi_resource') this.keep(asArm(found, body, armType, settlingOf(instance)), module);
    else report(`${found.address} changes a resource that is made elsewhere. Its changes are not shown.`);
  }

  private foundFor(instance: Instance, type: string, parent: Found | null, isWanted: boolean): Found {
    const { address, body, doubt, departure } = instance;
    const settle = settlingOf(instance);
    // A wanted body's problems and files belong to this read. Any other may have many inputs that nothing needs.
    let data = isWanted ? body.data(this.only, settle) : undefined;
    return {
      kind: body.section.block.type === 'module' ? 'module' : 'terraform',
      type,
      address,
      parent,
      get body() {
        return (data ??= body.data(undefined, settle));
      },
      doubt: doubt ? blameOf(doubt, placeInBody(body, [])) : (departure ?? null),
      ...(!this.only && body.section.block.type === 'resource' && { provider: providerOf(instance) }),
      ignoredChanges: ignoredChangesOf(body.section),
      replacing: replacingOf(body.section),
      placeOf: (path) => placeInBody(body, path),
      assign: (path, value) => operation(() => assignInBody(body, path, value)),
      remove: () => operation(() => removal(instance, this.isWanted)),
      duplicate: (label) => operation(() => duplication(instance, label, this.isWanted)),
    };
  }
}
