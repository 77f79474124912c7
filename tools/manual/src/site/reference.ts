import { join } from 'node:path';
import { Application, Converter, PageEvent, ReflectionKind, type Reflection } from 'typedoc';
import { createProgramOptions, TOOL_FOLDER } from '../check/compiler.js';
import { listEntryPoints, type Workspace } from '../entry-points.js';
import { linkTo } from './paths.js';

/** Typedoc writes its header's links as they are given, so each page has them made relative. */
const SITE_ROOT = 'https://site-root.invalid/';

/** An export, and its page in the site. */
export interface Export {
  readonly name: string;
  readonly module: string;
  readonly url: string;
}

/** Writes typedoc's reference of every entry point to `api/`. */
export async function buildReference(workspace: Workspace, site: string): Promise<Export[]> {
  const all = listEntryPoints(workspace);
  const entries = all.filter(({ isPublic }) => isPublic);
  const files = entries.map(({ file }) => file.replaceAll('\\', '/'));
  const app = await Application.bootstrap(
    {
      name: 'ZFX API reference',
      entryPoints: files,
      readme: 'none',
      customCss: join(TOOL_FOLDER, 'assets/reference.css'),
      favicon: join(TOOL_FOLDER, 'assets/icon.svg'),
      navigationLinks: { Start: `${SITE_ROOT}index.html`, Manual: `${SITE_ROOT}docs/index.html` },
      visibilityFilters: {},
      sort: ['kind', 'instance-first', 'required-first', 'alphabetical'],
      groupOrder: ['Functions', 'Namespaces', 'Variables', 'Classes', '*'],
      alwaysCreateEntryPointModule: true,
      disableSources: true,
      excludeExternals: true,
      excludeInternal: true,
      includeHierarchySummary: false,
      hideGenerator: true,
      githubPages: false,
      skipErrorChecking: true,
      logLevel: 'Error',
    },
    [],
  );
  app.options.setCompilerOptions(files, createProgramOptions(all, workspace.fromSource), undefined);
  app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
    if (!reflection.kindOf(ReflectionKind.Module)) return;
    const source = context.getSymbolFromReflection(reflection)?.declarations?.[0].getSourceFile();
    reflection.name = entries[files.indexOf(source?.fileName ?? '')].specifier;
  });

  const exports: Export[] = [];
  app.renderer.on(PageEvent.END, (page) => {
    const url = `api/${page.url}`;
    const up = linkTo(url, 'index.html').replace(/index\.html$/, '');
    page.contents = page.contents?.replaceAll(SITE_ROOT, up);
    const { name, parent } = page.model as Reflection;
    if (parent && !parent.isProject())
      exports.push({ name, module: parent.getFriendlyFullName(), url });
  });

  const project = await app.convert();
  if (project) await app.generateDocs(project, join(site, 'api'));
  if (!project || app.logger.hasErrors()) throw new Error('Typedoc failed: see above.');
  return exports;
}
