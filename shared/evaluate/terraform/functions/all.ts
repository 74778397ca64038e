import { anyType, boolType, numberType, stringType, type Type } from '../type';
import { conversionFunctions } from './conversions';
import { csvFunctions } from './csv';
import type { BuiltIn } from './define';
import { encodingFunctions } from './encoding';
import { formatFunctions } from './format';
import { jsonFunctions } from './json';
import { listFunctions } from './lists';
import { mapFunctions } from './maps';
import { networkFunctions } from './networks';
import { numberFunctions } from './numbers';
import { patternFunctions } from './patterns';
import { setFunctions } from './sets';
import { stringFunctions } from './strings';
import { timeFunctions } from './times';
import { yamlFunctions } from './yaml';

/** The pure functions, apart from `can` and `try`, which take expressions rather than values. */
export const builtIns: ReadonlyMap<string, BuiltIn> = new Map(
  [
    conversionFunctions,
    csvFunctions,
    encodingFunctions,
    formatFunctions,
    jsonFunctions,
    listFunctions,
    mapFunctions,
    networkFunctions,
    numberFunctions,
    patternFunctions,
    setFunctions,
    stringFunctions,
    timeFunctions,
    yamlFunctions,
  ].flatMap((group) => Object.entries(group)),
);

const lackingStrings =
  /^(?:(?:file)?(?:md5|(?:base64)?sha\d+)|file(?:base64)?|(?:plan)?timestamp|uuid(?:v5)?|abspath|basename|dirname|pathexpand|base64gzip|bcrypt|rsadecrypt|text(?:en|de)codebase64|yamlencode)$/;

/** The type that a function which we lack gives, since it can convert the other result of a conditional. */
export function lackingResultType(name: string): Type {
  if (name === 'fileexists' || name === 'issensitive') return boolType;
  if (name === 'log') return numberType;
  return lackingStrings.test(name) ? stringType : anyType;
}
