import { convert } from '../convert';
import { anyType, boolType, numberType, stringType, type Type } from '../type';
import { givesValue, type BuiltIn, type BuiltIns } from './define';

function to(type: Type): BuiltIn {
  return givesValue(1, (args) => convert(args.raw(0), type, ['the value']));
}

export const conversionFunctions: BuiltIns = {
  // A scope that keeps secrets hides the result of `sensitive`, and `call` shows the argument of `nonsensitive`.
  nonsensitive: to(anyType),
  sensitive: to(anyType),
  tobool: to(boolType),
  tolist: to({ kind: 'list', element: anyType }),
  tomap: to({ kind: 'map', element: anyType }),
  tonumber: to(numberType),
  toset: to({ kind: 'set', element: anyType }),
  tostring: to(stringType),
};
