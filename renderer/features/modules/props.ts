import type { Module } from '../../../shared/modules/tree/module';
import type { ModuleTree } from '../../../shared/modules/tree/tree';

export interface TabProps {
  readonly tree: ModuleTree;
  readonly module: Module;
}
