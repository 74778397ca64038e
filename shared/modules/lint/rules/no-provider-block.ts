import { headOf, moduleRoles, type LintRule } from '../rule';

export const noProviderBlock: LintRule = {
  code: 'no-provider-block',
  severity: 'warning',
  summary: 'A module configures no provider.',
  roles: moduleRoles,
  check: ({ module }) =>
    module.providers.map((provider) => {
      const isPlaceholder = provider.block.items.every(
        (item) => item.kind === 'attribute' && item.name === 'alias',
      );
      const message = isPlaceholder
        ? `This empty block is an outdated way to receive the caller's ${provider.name} provider. Remove it, and list any alias under configuration_aliases.`
        : `Configure ${provider.name} in the root module instead. With a provider block here, a call of this module cannot use for_each, and cannot be removed cleanly.`;
      return { ...headOf(provider), message };
    }),
};
