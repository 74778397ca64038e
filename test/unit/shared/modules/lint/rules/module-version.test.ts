import { ruleTable } from '../linting';

const git = (ref) => `module "a" { source = "git::https://example.com/a.git${ref}" }\n`;
const registry = (version) => `module "a" {\n  source  = "acme/store/azurerm"\n  version = "${version}"\n}\n`;

ruleTable('module-version', {
  'no ref': { files: git(''), found: ['1 module.a follows a branch. Pin it to a tag, as in ?ref=1.2.3.'] },
  'a branch, a commit or half a version': {
    files: git('?ref=main') + git('?ref=4d4ec94') + git('?ref=v1.2'),
    found: ['1 Pin module.a to a semantic version tag, such as 1.2.3, in place of "main".', '2 Pin', '3 Pin'],
  },
  tags: { files: git('?ref=1.2.3') + git('//sub?depth=1&ref=v1.2.3-rc.1') + git('?ref=store/v1.2.3') },
  'a range': {
    files: registry('~> 1.2'),
    found: ['3 Pin module.a to one version, such as 1.2.3, in place of "~> 1.2".'],
  },
  'no version': {
    files: 'module "a" { source = "acme/store/azurerm" }\n',
    found: ['1 module.a takes whichever release is newest. Pin it, as in version = "1.2.3".'],
  },
  'exact versions, and a local folder': {
    files: `${registry('1.2.3')}${registry('= 1.2.3')}module "b" { source = "../b" }\n`,
  },
});
