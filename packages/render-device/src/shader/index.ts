export { defineGroup, defineUniforms } from './bindings.js';
export type {
  FieldType,
  FieldTypes,
  Group,
  GroupTypes,
  TextureInput,
  UniformBlock,
  UniformValues,
} from './bindings.js';
export * from './color.js';
export * from './constructors.js';
export * from './control-flow.js';
export type { Expr, Float, Operand } from './expr.js';
export * from './functions.js';
export * from './inputs.js';
export * from './shader.js';
export * from './textures.js';
export type { BindGroupLayout, BindingTypes, RawSource, Shader } from './tree.js';
export type { FloatType, FloatVector, IntegerType, MatrixType, NumericType } from './tree.js';
export type { TextureBindingType, UniformField, UniformLayout, ValueType } from './tree.js';
