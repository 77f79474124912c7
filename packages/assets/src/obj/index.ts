import {
  beginModel,
  buildMeshes,
  createImageTable,
  createNode,
  finishModel,
  stemOf,
  type ModelData,
  type ModelNode,
  type ReadModelOptions,
} from '../model/importing.js';
import { readMaterials } from './libraries.js';
import { parseObj, type ObjGroup } from './parse-obj.js';

/** Reads a Wavefront OBJ file, with the material libraries and textures that `files` holds. */
export async function readObj(
  bytes: Uint8Array,
  options: ReadModelOptions = {},
): Promise<ModelData> {
  const { file } = options;
  const warnings = beginModel(bytes, options);
  const parsed = parseObj(bytes, file, warnings);
  const parts = buildMeshes(parsed.polygons, parsed.faceGroups, parsed.groups.length, { file });
  const { nodes, names } = arrange(parsed.groups, stemOf(file ?? ''));
  const images = createImageTable(options, warnings);
  return finishModel(
    {
      info: { format: 'obj' },
      nodes,
      meshes: names.map((name, mesh) => ({ name, parts: parts[mesh] })),
      materials: await readMaterials(parsed, options, images, warnings),
      images: await images.load(),
      warnings: warnings.list,
    },
    options,
  );
}

/** Each group is a node with a mesh. An object of several groups is their parent. */
function arrange(
  groups: readonly ObjGroup[],
  modelName: string,
): { nodes: ModelNode[]; names: string[] } {
  const groupCounts = new Map<string, number>();
  for (const { object } of groups) groupCounts.set(object, (groupCounts.get(object) ?? 0) + 1);

  const nodes: ModelNode[] = [];
  const parents = new Map<string, number>();
  const names = groups.map(({ object, group }, mesh) => {
    const hasParent = object !== '' && groupCounts.get(object) !== 1;
    if (hasParent && !parents.has(object)) {
      parents.set(object, nodes.push(createNode({ name: object })) - 1);
    }
    const name = (hasParent ? group || object : object || group) || modelName;
    nodes.push(createNode({ name, mesh, parent: parents.get(object) ?? -1 }));
    return name;
  });
  return { nodes, names };
}
