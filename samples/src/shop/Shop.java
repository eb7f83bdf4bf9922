// Prices made-up orders on two threads, for shop.jfr. docs/recording.md has the recipe.
package shop;

import java.util.ArrayList;
import java.util.List;

public class Shop {
    static List<String> makeOrders(int count) {
        List<String> orders = new ArrayList<>();
        for (int i = 0; i < count; i++)
            orders.add(String.format("part-%d,%d", i * 7919L % 1009, i % 97));
        return orders;
    }

    static long price(List<String> orders) {
        long sum = 0;
        for (String order : orders)
            sum += Long.parseLong(order.split(",")[1]);
        return sum;
    }

    public static void main(String[] arguments) throws InterruptedException {
        List<String> orders = makeOrders(300_000);
        Thread sorter = new Thread(() -> new ArrayList<>(orders).sort(null), "sorter");
        sorter.start();
        System.out.println(price(orders));
        sorter.join();
    }
}
