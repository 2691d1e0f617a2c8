// A JVM turns its own faults into exceptions, before and after a kernel's.
public class Host {
  static native int run(boolean strays);

  static int descend() { return descend() + 1; }

  static int hash(Object object) { return object.hashCode(); }

  static int exceptions() {
    int caught = 0;
    try { descend(); } catch (StackOverflowError error) { caught++; }
    for (int turn = 1; turn <= 200000; turn++) {
      try { hash(turn % 50000 == 0 ? null : ""); } catch (NullPointerException error) { caught++; }
    }
    return caught;
  }

  public static void main(String[] words) throws Exception {
    System.load(words[0]);
    Runnable work = () -> System.out.println(run(false) + " " + run(true) + " " + exceptions());
    work.run();
    Thread other = new Thread(work);
    other.start();
    other.join();
  }
}
