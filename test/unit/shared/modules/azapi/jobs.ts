import { formatHcl } from '../../../../../shared/syntax/hcl/format';

export const jobType = 'Microsoft.App/jobs@2023-05-01';

export const requiring = (version) =>
  `terraform {\n  required_providers {\n    azapi = { source = "Azure/azapi", version = "${version}" }\n  }\n}\n`;

/** A formatted resource whose body starts on line 4. */
export const job = (body, rest = '', type = jobType, kind = 'azapi_resource') =>
  formatHcl(`resource "${kind}" "job" {\ntype = "${type}"\n\nbody = ${body}\n${rest && `\n${rest}\n`}}\n`);

export const withContainers = (list) => `{ properties = { template = { containers = ${list} } } }`;
export const plainBody = withContainers('[{ name = "report", resources = { cpu = 1 } }]');
export const encodedBody = `jsonencode(${plainBody})`;
export const lifecycle = (list) => `lifecycle {\nignore_changes = ${list}\n}`;
