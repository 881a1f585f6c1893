import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Plant, Tree } from '../../../../shared/index.js';

describe('the ten named tests', () => {
  it('Plant is defined', () => expect(Plant).toBeTypeOf('function'));

  it('Tree is defined', () => expect(new Tree()).toBeInstanceOf(Plant));

  it('increaseHeight is on Plant’s prototype', () => {
    expect(Object.hasOwn(Plant.prototype, 'increaseHeight')).toBe(true);
  });

  it('decreaseHeight is on Plant’s prototype', () => {
    expect(Object.hasOwn(Plant.prototype, 'decreaseHeight')).toBe(true);
  });

  it('a plant has height', () => expect(new Plant().height).toBe(0));

  it('grow is on Tree’s prototype', () => expect(Object.hasOwn(Tree.prototype, 'grow')).toBe(true));

  it('trim is on Tree’s prototype', () => expect(Object.hasOwn(Tree.prototype, 'trim')).toBe(true));

  it('trim(n) lowers the height by n', () => {
    const tree = new Tree({ height: 30 });
    tree.trim(7);
    expect(tree.height).toBe(23);
  });

  it('trim removes one branch', () => {
    const tree = new Tree({ height: 30, branches: 3 });
    tree.trim(25);
    expect(tree.branches).toBe(2);
  });

  it('grow(n) raises the height by n', () => {
    const tree = new Tree({ height: 4 });
    tree.grow(7);
    expect(tree.height).toBe(11);
  });
});

describe('rulings', () => {
  it.each(['increaseHeight', 'decreaseHeight', 'grow', 'trim'])(
    '%s throws on anything but a whole number, and changes nothing',
    (method) => {
      const size = { height: 20, branches: 2, grown: 20 };
      const tree = new Tree(size);
      for (const bad of [-1, 1.5, NaN, Infinity, '3', 3n, null, undefined, Symbol(), {}]) {
        expect(() => tree[method](bad)).toThrow('Expected a whole number');
      }
      expect({ ...tree }).toEqual(size);
    },
  );

  it('carries the remainder of a growth, also over a trim', () => {
    const tree = new Tree();
    tree.grow(25);
    tree.grow(5);
    expect(tree.branches).toBe(3);
    tree.grow(9);
    tree.trim(8);
    tree.grow(1);
    expect(tree).toMatchObject({ height: 32, branches: 3 });
  });

  it('starts at 0 and never falls below it', () => {
    const tree = new Tree();
    expect(tree).toMatchObject({ height: 0, branches: 0 });
    tree.grow(3);
    tree.trim(5);
    expect(tree).toMatchObject({ height: 0, branches: 0 });
  });

  it('gives the same tree however its growth is split', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(50)), (amounts) => {
        const tree = new Tree();
        for (const amount of amounts) tree.grow(amount);
        const height = amounts.reduce((sum, amount) => sum + amount, 0);
        expect(tree).toMatchObject({ height, branches: Math.floor(height / 10) });
      }),
    );
  });
});
