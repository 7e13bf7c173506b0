print('slow starts');
await new Promise((resolve) => setTimeout(resolve, 10));
print('slow ends');
