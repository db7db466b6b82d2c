process.stdin.resume().on('end', () => console.log('SAME'));
