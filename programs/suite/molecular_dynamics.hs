// The Lennard-Jones force on each atom of a crystal that is 8 atoms wide and deep. The item says
// how far each atom is from its site. An atom feels those of the 124 sites around it that are
// within the cutoff.
// Sizes: 16..200000

float3[] -> float3[] filter MolecularDynamics {
  int side = 8;
  float cutoff = 2.5;
  int[124] neighbours;  // as differences between the atoms' numbers

  init {
    int count = 0;
    for (int z = -2; z <= 2; z++) {
      for (int y = -2; y <= 2; y++) {
        for (int x = -2; x <= 2; x++) {
          if (x != 0 || y != 0 || z != 0) neighbours[count++] = (z * side + y) * side + x;
        }
      }
    }
  }

  work pop 1 push 1 {
    auto shift = pop();
    int atoms = shift.length;
    float3[atoms] position;
    forall (i : position) {
      position[i] = float3(i % side, i / side % side, i / (side * side)) + 0.25 * shift[i];
    }

    float3[atoms] force;
    forall (i : force) {
      float3 sum;
      for (int k = 0; k < neighbours.length; k++) {
        int other = i + neighbours[k];
        if (other < 0 || other >= atoms) continue;
        float3 apart = position[i] - position[other];
        float squared = apart.x * apart.x + apart.y * apart.y + apart.z * apart.z;
        if (squared < cutoff * cutoff) {
          float inverse2 = 1 / squared;
          float inverse6 = inverse2 * inverse2 * inverse2;
          sum += 24 * inverse2 * inverse6 * (2 * inverse6 - 1) * apart;
        }
      }
      force[i] = sum;
    }
    push(force);
  }
}
