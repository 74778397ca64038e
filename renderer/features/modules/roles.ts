import type { Role } from '../../../shared/modules/tree/tree';

export const roleMeanings: Readonly<Record<Role, string>> = {
  brick: 'A small module that creates one resource, or a few that belong together',
  wrapper: 'A module that calls several Bricks and has no resources of its own',
  deployment: 'A root module, in which you run terraform plan and apply',
};

/** The kinds of module that the designer creates. */
export const roleChoices = [
  { role: 'brick', title: 'Brick', summary: roleMeanings.brick },
  { role: 'wrapper', title: 'Wrapper', summary: roleMeanings.wrapper },
] as const;
