// A registry reports exactly its dead targets, wherever they lie among the live ones.
// needs collection
const COUNT = 600;
const cleanedIds = [];
const registry = new FinalizationRegistry((id) => cleanedIds.push(id));
const targets = [];
const addTargets = () => {
  for (let i = 0; i < COUNT; i++) registry.register((targets[targets.length] = {}), targets.length - 1);
};
const dropTargets = (isDropped) => {
  for (const id of targets.keys()) if (isDropped(id)) targets[id] = null;
  gc();
};
addTargets();
dropTargets((id) => id % 3 === 0 || id > 590);
addTargets();
dropTargets((id) => id % 50 !== 1);
addTargets();
dropTargets((id) => id === 1);
setTimeout(() => {
  const droppedIds = [...targets.keys()].filter((id) => targets[id] === null);
  print(droppedIds.length, `${cleanedIds.sort((a, b) => a - b)}` === `${droppedIds}`);
}); // expect: 1181 true
