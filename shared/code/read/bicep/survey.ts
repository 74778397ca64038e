import type { BicepDocument } from '../../../evaluate/bicep/document';
import type { Place } from '../../../support/place';
import {
  isDeployable,
  nestedIn,
  nodesIn,
  partsOfDeployable,
  propertyOf,
  textOf,
  type BicepExpression,
  type BicepFile,
  type Deployable,
} from '../../../syntax/bicep/syntax';
import { chanceByNames, type Chance } from '../../dialects/unread-modules';
import type { Wants } from '../../resource-instance';
import { hasNamespace } from '../arm/declaration';
import { lineOfWanted } from '../arm/file-kinds';
import { isDeploymentType } from '../arm/nested';
import type { CodeFiles } from '../files';
import { bicepAt, isRemote, pathFrom } from './files';
import { publicNameOf, standInFor } from './verified-modules';

// What Bicep code may deploy, told from its declarations, with no value worked out.

export function typeOf({ source }: Deployable, outer?: string): string {
  const type = source.replace(/@.*/, '');
  return outer === undefined || hasNamespace(type) ? type : `${outer}/${type}`;
}

export const keysIn = (node: BicepExpression | undefined): string[] =>
  nodesIn([node]).flatMap((each) =>
    each.kind === 'object' ? each.properties.flatMap(({ key }) => textOf(key) ?? []) : [],
  );

/** Of Microsoft's modules for one resource, only these can. Others have a maintenance window of their own. */
const publicHolders = /^avm\/(ptn\/|res\/(automation|maintenance|authorization|hybrid-compute)\/)/;
/** These patterns bring a machine with a schedule of their own. */
const publicPatterns = /^avm\/ptn\/(sa|aca-lza)\//;

/** For a module whose code is not at hand. As in Terraform, its name and its inputs decide. */
function chanceOfRemote(source: string, inputs: readonly string[], publicName = ''): Chance {
  if (publicName.startsWith('avm/') && !publicHolders.test(publicName)) return 'none';
  return publicPatterns.test(publicName) ? 'likely' : chanceByNames(source, inputs);
}

function inputsOf(file: BicepFile, call: Deployable): { inputs: string[]; areAll: boolean } {
  const params = propertyOf(partsOfDeployable(call).body, 'params')?.value;
  const areAll = !params || (params.kind === 'object' && params.properties.every(({ key }) => key));
  // Inputs that come from a variable may be any that the file names.
  return { inputs: areAll ? keysIn(params) : (file.text.match(/\w+/g) ?? []), areAll };
}

export function chanceOfCall(files: CodeFiles, file: BicepFile, call: Deployable): Chance {
  return chanceOfRemote(call.source, inputsOf(file, call).inputs, publicNameOf(files, file, call.source));
}

/** A module that is in no file cannot be deployed. One that is out of reach may hold anything. */
const isOutOfReach = (files: CodeFiles, path: string): boolean =>
  path.startsWith('../') || files.problemWith(path) !== undefined;

export class Survey {
  private readonly places = new Map<string, Place | undefined>();

  constructor(
    private readonly files: CodeFiles,
    private readonly wants: Wants,
  ) {}

  /** The first declaration in a file that may lead to a wanted resource. */
  firstIn(path: string): Place | undefined {
    if (!this.places.has(path)) {
      // A module that calls itself adds nothing.
      this.places.set(path, undefined);
      this.places.set(path, this.search(path));
    }
    return this.places.get(path);
  }

  private search(path: string): Place | undefined {
    const document = bicepAt(this.files, path);
    const found = document?.file.declarations
      .filter(isDeployable)
      .find((each) => this.leadsOn(document, each));
    const nested =
      found && document && nestedIn(found).find((each) => this.leadsOn(document, each, typeOf(found)));
    if (document && found) return document.placeAt((nested ?? found).nameStart);
    const text = (!document || document.file.problem) && this.files.read(path);
    if (!text) return undefined;
    const line = lineOfWanted(text, this.wants) ?? (/"templateLink"|^module /im.test(text) ? 1 : undefined);
    return line === undefined ? undefined : { file: path, line, column: 1 };
  }

  leadsOn(document: BicepDocument, declaration: Deployable, outer?: string): boolean {
    if (declaration.kind === 'module') return this.callLeadsOn(document, declaration);
    const type = typeOf(declaration, outer);
    const code = document.file.text.slice(declaration.start, declaration.end);
    const deploysIt = isDeploymentType(type)
      ? /templateLink|template: *[^{\s]/.test(code) ||
        lineOfWanted(code.replace(declaration.source, ''), this.wants) !== undefined
      : this.wants('arm', type);
    return (
      (!declaration.isExisting && deploysIt) ||
      nestedIn(declaration).some((each) => this.leadsOn(document, each, type))
    );
  }

  private callLeadsOn({ file }: BicepDocument, call: Deployable): boolean {
    const { inputs, areAll } = inputsOf(file, call);
    if (isRemote(call.source)) return this.remoteLeadsOn(file, call.source, inputs, areAll);
    const path = pathFrom(file, call.source);
    if (this.files.read(path) !== undefined) return this.firstIn(path) !== undefined;
    return isOutOfReach(this.files, path) || chanceByNames(call.source, inputs) === 'likely';
  }

  remoteLeadsOn(caller: BicepFile, source: string, inputs: readonly string[], areAll = true): boolean {
    const publicName = publicNameOf(this.files, caller, source);
    const [main, ...others] = standInFor(publicName)?.declarations.filter(isDeployable) ?? [];
    if (!main) return chanceOfRemote(source, inputs, publicName) === 'likely';
    // The machine's module has an assignment only if it is given a schedule.
    const mayAssign = !areAll || inputs.some((key) => /maintenanceConfig/i.test(key));
    return [main, ...(mayAssign ? others : [])].some((each) => this.wants('arm', typeOf(each)));
  }
}
