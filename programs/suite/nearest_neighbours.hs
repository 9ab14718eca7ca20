// Classifies each point by a vote of its three nearest among 1024 random, labelled examples.
// If all three differ, the nearest wins.
// Sizes: 16..100000

float3[] -> uchar[] filter NearestNeighbours {
  float3[1024] examples;
  int[1024] labels;

  init {
    for (int k = 0; k < examples.length; k++) {
      examples[k] = float3(random(), random(), random());
      labels[k] = (int)(4 * random());
    }
  }

  work pop 1 push 1 {
    auto points = pop();
    uchar[points.length] classes;
    forall (i : classes) {
      float3 least = float3(1e30, 1e30, 1e30);  // the nearest so far is first
      int3 votes;
      for (int k = 0; k < examples.length; k++) {
        float3 apart = points[i] - examples[k];
        float distance = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
        if (distance < least.x) {
          least = float3(distance, least.x, least.y);
          votes = int3(labels[k], votes.x, votes.y);
        } else if (distance < least.y) {
          least = float3(least.x, distance, least.y);
          votes = int3(votes.x, labels[k], votes.y);
        } else if (distance < least.z) {
          least.z = distance;
          votes.z = labels[k];
        }
      }
      classes[i] = (uchar)(votes.y == votes.z ? votes.y : votes.x);
    }
    push(classes);
  }
}
