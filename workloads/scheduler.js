// A task scheduler modelled on Richards: many pointer stores, little allocation
'use strict';

const roundCount = gclab.size('rounds', 100, 2);
const taskCount = gclab.size('tasks', 24, 6);
const packetCount = gclab.size('packets', 288, 8);

class Packet {
  constructor(remainingHops) {
    this.nextPacket = null;
    this.remainingHops = remainingHops;
    this.data = [0, 0, 0];
  }
}

class Task {
  constructor(priority) {
    this.priority = priority;
    this.nextReady = null;
    this.successor = null;
    this.queueHead = null;
    this.queueTail = null;
  }

  dequeuePacket() {
    const packet = this.queueHead;
    this.queueHead = packet.nextPacket;
    packet.nextPacket = null;
    if (this.queueHead === null) this.queueTail = null;
    return packet;
  }
}

class Worker extends Task {
  handlePacket(packet) {
    packet.data[0] += 1;
  }
}

class Handler extends Task {
  handlePacket(packet) {
    packet.data[1] += this.priority;
  }
}

class Device extends Task {
  handlePacket(packet) {
    packet.data[2] += 2 * this.priority;
  }
}

// `readyList` is sorted by descending priority and contains exactly the tasks with queued packets.
class Scheduler {
  constructor() {
    this.readyList = null;
    this.finishedPackets = null;
  }

  scheduleTask(task) {
    let previousTask = null;
    let nextTask = this.readyList;
    while (nextTask !== null && nextTask.priority >= task.priority) {
      previousTask = nextTask;
      nextTask = nextTask.nextReady;
    }
    task.nextReady = nextTask;
    if (previousTask === null) this.readyList = task;
    else previousTask.nextReady = task;
  }

  sendPacket(task, packet) {
    if (task.queueHead === null) {
      task.queueHead = packet;
      this.scheduleTask(task);
    } else {
      task.queueTail.nextPacket = packet;
    }
    task.queueTail = packet;
  }

  runTasks() {
    while (this.readyList !== null) {
      const task = this.readyList;
      const packet = task.dequeuePacket();
      if (task.queueHead === null) this.readyList = task.nextReady;
      task.handlePacket(packet);
      if (--packet.remainingHops > 0) {
        this.sendPacket(task.successor, packet);
      } else {
        packet.nextPacket = this.finishedPackets;
        this.finishedPackets = packet;
      }
    }
  }
}

function getPriority(index) {
  return (index * 5) % 7;
}

// Links the tasks in a circular list and sends each packet through every task once.
function runSimulation() {
  const taskClasses = [Worker, Handler, Device];
  const tasks = [];
  for (let i = 0; i < taskCount; i++) tasks.push(new taskClasses[i % 3](getPriority(i)));
  for (let i = 0; i < taskCount; i++) tasks[i].successor = tasks[(i + 1) % taskCount];
  const scheduler = new Scheduler();
  for (let i = 0; i < packetCount; i++)
    scheduler.sendPacket(tasks[i % taskCount], new Packet(taskCount));
  scheduler.runTasks();
  return { scheduler, tasks };
}

function runWorkload() {
  let checksum = 0;
  let system = null;
  for (let round = 0; round < roundCount; round++) {
    system = runSimulation();
    for (
      let packet = system.scheduler.finishedPackets;
      packet !== null;
      packet = packet.nextPacket
    ) {
      checksum += packet.data[0] + packet.data[1] + packet.data[2];
    }
  }
  return { checksum, system };
}

function assertEqual(actual, expected) {
  if (actual !== expected) throw new Error(`expected ${expected} but got ${actual}`);
}

function computePacketChecksum() {
  let sum = 0;
  for (let i = 0; i < taskCount; i++) sum += i % 3 === 0 ? 1 : (i % 3) * getPriority(i);
  return sum;
}

var result = runWorkload();
assertEqual(result.checksum, roundCount * packetCount * computePacketChecksum());
print(result.checksum);
