// Reads cells that were only weakly reachable when a trace began, and keeps their children.
const weakRefs = [];
const children = [];

function runJob(id) {
  weakRefs.push(new WeakRef({ child: { id, items: [id] } }));
  const target = weakRefs.at(-1 - (id % 8))?.deref();
  if (target && id % 3 === 0) children.push({ child: target.child });
  if (id < 1500) setTimeout(() => runJob(id + 1));
  else print(children.every(({ child }) => child.items[0] === child.id));
}
runJob(0);
