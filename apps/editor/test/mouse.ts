// A hand on the mouse, without a page: the real editor, tools, cameras and picking.
import { shapeOf } from '../src/geometry/index.js';
import { createEditor } from '../src/model/index.js';
import { createTools } from '../src/tools/index.js';
import { Picker } from '../src/views/contents/picker.js';
import { EditorView, VIEW_IDS } from '../src/views/view.js';

export function createDesk(...brushes) {
  const world = { properties: [['classname', 'worldspawn']], brushes, patches: [] };
  const editor = createEditor({ document: { entities: [world] } });
  editor.texture.value = 'stone';
  const tools = createTools(editor);
  const picker = new Picker(editor);
  const tool = () => tools.active.value;

  /** What the overlay is asked to draw in each view, as [method, ...arguments]. */
  function drawn(view) {
    const calls = [];
    const record =
      (name) =>
      (...args) =>
        calls.push([name, ...args]);
    tool().draw(new Proxy({}, { get: (_, name) => record(name) }), view);
    return calls;
  }

  function handIn(id) {
    const view = Object.assign(new EditorView(id, picker), { width: 800, height: 600, zoom: 1 });
    /** Over a point of the map, or a pixel. */
    const over = (place, keys) => {
      const [x, y] = place.length === 2 ? place : view.project(place);
      return { view, x, y, ray: view.ray(x, y), shift: false, ctrl: false, alt: false, ...keys };
    };
    const point = (place, keys) => {
      tool().hover?.(over(place, keys));
      drawn(view);
      return over(place, keys);
    };
    const press = (from, keys) => {
      const drag = tool().drag(point(from, keys));
      let last;
      const held = {
        to(place, now = keys) {
          drag.move((last = over(place, now)));
          drawn(view);
          return held;
        },
        release: () => drag.end(last),
        cancel: () => drag.cancel(),
      };
      return held;
    };
    return {
      view,
      over,
      press,
      drag: (from, to, keys) => press(from, keys).to(to).release(),
      click: (place, keys) => tool().click(point(place, keys)),
      rightClick: (place) => tool().rightClick(over(place)),
      key: (key) => tool().key({ key }, view),
      drawn: () => drawn(view),
    };
  }

  const all = (kind) => [...editor.items()].filter((item) => item.kind === kind);
  return {
    editor,
    tools,
    ...Object.fromEntries(VIEW_IDS.map((id) => [id, handIn(id)])),
    use(id, options = {}) {
      tool().deactivate?.();
      editor.tool.value = id;
      for (const [label, value] of Object.entries(options)) {
        tool().options.find((option) => option.label === label).value.value = value;
      }
    },
    all,
    boxes: () => all('brush').map(({ node }) => shapeOf(node).box),
    bounds: () => Object.values(editor.selectionBounds.value).flat(),
    keys: (role) =>
      all('entity').flatMap((item) =>
        item.role === role ? Object.fromEntries(item.node.properties) : [],
      ),
  };
}
