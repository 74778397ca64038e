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
        ? `This block only stands in for the caller's ${provider.name} provider. Remove it, and list any alias under configuration_aliases.`
        : `Configure ${provider.name} in the deployment. With a provider block here, a call of this module cannot be removed cleanly, or use for_each.`;
      return { ...headOf(provider), message };
    }),
};
